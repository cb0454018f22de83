import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

/** Only these can be followed. A relative link would lead into the console, where a fragment can sign one in. */
function isOutside(href: string | undefined): boolean {
  if (!href || !/^(https?:\/\/|mailto:)/i.test(href) || !URL.canParse(href)) return false;
  return !new URL(href).hash.startsWith("#token=");
}

/** Every heading ranks below the card that holds the text, whatever its size. */
const heading = (size: number) =>
  function Heading({ children }: { children?: ReactNode }) {
    return <h4 className={`size-${size}`}>{children}</h4>;
  };

const components: Components = {
  h1: heading(1),
  h2: heading(2),
  h3: heading(3),
  h4: heading(3),
  h5: heading(3),
  h6: heading(3),
  a: ({ href, children }) =>
    isOutside(href) ? (
      <a href={href} title={href} target="_blank" rel="noopener noreferrer nofollow">
        {children}
      </a>
    ) : (
      <span>
        {children} {href && <code>{href}</code>}
      </span>
    ),
  img: ({ alt, src }) => (
    <span className="unloaded">
      Image not loaded: {alt} <code>{typeof src === "string" && src}</code>
    </span>
  ),
  input: ({ checked }) => (
    <span role="img" aria-label={checked ? "Done" : "Not done"}>
      {checked ? "☑" : "☐"}
    </span>
  ),
};

/** Untrusted Markdown. HTML in it is shown as text, and it loads nothing. */
export function Markdown({ text }: { text: string }) {
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={components} urlTransform={(url) => url}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
