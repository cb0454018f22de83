import type { Emphasis, Link, ListItem, Nodes, Parents, Strong, Table, TableRow } from "mdast";
import { Fragment, memo, useMemo, type ReactNode } from "react";
import { mostParts } from "./format";
import { countHidden, replaceHidden } from "./hidden";
import { Mark, Marked, movesNumbers, Plain } from "./Text";
import { useMarkdown } from "./useMarkdown";

/** Anything nested deeper is shown as its source, which keeps room for the words. */
const deepest = 16;

/**
 * The parser drops or replaces some hidden characters, so each run of them passes through it as a stand-in:
 * its position in a list, between two noncharacters. Those are hidden characters too, so a text cannot forge one.
 */
const standIn = /\ufdd0(\d+)\ufdd1/;

/** A line whose `>` may compare rather than quote, as in `>= 5` or `> $100`. */
const greaterThan = /^[ \t>]*>(?:[^\s>]|[ \t]+[\p{N}\p{Sc}])/mu;

/** What comes before, first within and after emphasis that stands around whole words. */
const wordEdges = {
  before: /^[\s([{"'“‘*_~|>—]?$/,
  within: /^[*_~]*[\p{L}\p{N}\p{Sc}\p{So}`(["'“‘]/u,
  after: /^[*_~.,;:!?)}"'”’]*(?:[\s|\]—]|$)/,
};

interface Source {
  text: string;
  hidden: string[];
}

function withStandIns(text: string): Source {
  const hidden: string[] = [];
  return { text: replaceHidden(text, (run) => `\ufdd0${hidden.push(run) - 1}\ufdd1`), hidden };
}

/** Untrusted Markdown. It loads nothing, and every word and address of the source is shown, in order. */
export const Markdown = memo(function Markdown({ text }: { text: string }) {
  const source = useMemo(() => withStandIns(text), [text]);
  const tree = useMarkdown(source.text);
  const drawable = useMemo(() => tree && sizeOf(tree) + source.hidden.length <= 4 * mostParts, [tree, source]);
  if (tree && drawable) return <div className="markdown">{new Renderer(source).children(tree, 0)}</div>;
  return (
    <div className={tree === undefined ? "formatting" : "stack tight"} aria-busy={tree === undefined}>
      {tree !== undefined && <p className="muted">This Markdown could not be formatted. This is all of its text.</p>}
      <Plain text={text} />
    </div>
  );
});

function sizeOf(tree: Nodes): number {
  const nodes = [tree];
  for (const node of nodes) if ("children" in node) for (const child of node.children) nodes.push(child);
  return nodes.length;
}

/** Only these can be followed. A relative link would lead into the console, where a fragment can sign one in. */
function isOutside(href: string): boolean {
  if (!/^(https?:\/\/|mailto:)/i.test(href) || !URL.canParse(href) || countHidden(href) > 0) return false;
  return !new URL(href).hash.startsWith("#token=");
}

/** Draws a syntax tree. A node that it has no lossless form for is drawn as its source. */
class Renderer {
  constructor(
    private readonly source: Source,
    private readonly orderedAsCode = false,
  ) {}

  /** The contents of a paragraph, a heading or a cell. */
  private prose(parent: Parents, depth: number): ReactNode {
    const written = this.source.text.slice(...this.range(parent));
    return new Renderer(this.source, movesNumbers(written)).children(parent, depth);
  }

  children(parent: Parents, depth: number): ReactNode {
    return parent.children.map((child, index) => <Fragment key={index}>{this.node(child, depth + 1)}</Fragment>);
  }

  private node(node: Nodes, depth: number): ReactNode {
    if (depth > deepest && node.type !== "listItem" && node.position) return this.literal(node);
    switch (node.type) {
      case "text":
        return this.text(node.value, this.orderedAsCode);
      case "paragraph":
        return <p>{this.prose(node, depth)}</p>;
      case "heading":
        // Every heading ranks below the card that holds the text, whatever its size.
        return <h4 className={`size-${node.depth}`}>{this.prose(node, depth)}</h4>;
      case "blockquote":
        if (greaterThan.test(this.source.text.slice(...this.range(node)))) return this.literal(node);
        return <blockquote dir="auto">{this.children(node, depth)}</blockquote>;
      case "list":
        return node.ordered ? <ol>{this.children(node, depth)}</ol> : <ul>{this.children(node, depth)}</ul>;
      case "listItem":
        return this.listItem(node, depth);
      case "table":
        return this.table(node, depth);
      case "code":
        return (
          <pre className="code">
            {node.lang && <span className="code-info">{this.text(`${node.lang} ${node.meta ?? ""}\n`, true)}</span>}
            {this.text(node.value, true)}
          </pre>
        );
      case "inlineCode":
        return <code dir="ltr">{this.text(node.value, true)}</code>;
      case "emphasis":
      case "strong":
        return this.emphasis(node, depth);
      case "delete":
        return <s>{this.children(node, depth)}</s>;
      case "link":
        return this.link(node, depth);
      case "image":
        return <span className="muted">Image not loaded: {this.literal(node)}</span>;
      case "break":
        return <br />;
      case "thematicBreak":
        return <hr />;
      default:
        return this.literal(node);
    }
  }

  private text(text: string, code: boolean): ReactNode {
    return text
      .split(standIn)
      .map((piece, index) =>
        index % 2 === 1 ? (
          <Mark key={index} run={this.source.hidden[Number(piece)] ?? ""} />
        ) : (
          <Marked key={index} text={piece} code={code} />
        ),
      );
  }

  private range(node: Nodes): [start: number, end: number] {
    return [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
  }

  private literal(node: Nodes): ReactNode {
    return (
      <code dir="ltr" className="as-written">
        {this.text(this.source.text.slice(...this.range(node)), true)}
      </code>
    );
  }

  /** The marker is the one that was written: HTML would renumber a list, and make `+` and `-` the same bullet. */
  private listItem(item: ListItem, depth: number): ReactNode {
    const marker = /\d+[.)]|\S/.exec(this.source.text.slice(...this.range(item)))?.[0] ?? "";
    return (
      <li dir="auto">
        <span className="marker">
          {{ "*": "•", "-": "–" }[marker] ?? marker}{" "}
          {typeof item.checked === "boolean" && (
            <span role="img" aria-label={item.checked ? "Done" : "Not done"}>
              {item.checked ? "☑" : "☐"}
            </span>
          )}
        </span>
        <div>{this.children(item, depth)}</div>
      </li>
    );
  }

  /** A row keeps every cell, even those beyond the heading's. */
  private table({ children: [head, ...body], align }: Table, depth: number): ReactNode {
    const row = (Cell: "th" | "td", { children }: TableRow, key?: number) => (
      <tr key={key}>
        {children.map((cell, index) => (
          <Cell key={index} data-align={align?.[index]}>
            {this.prose(cell, depth + 2)}
          </Cell>
        ))}
      </tr>
    );
    return (
      <div className="table-scroll" role="group" aria-label="Table" tabIndex={0} dir="auto">
        <table>
          <thead>{head && row("th", head)}</thead>
          <tbody>{body.map((cells, index) => row("td", cells, index))}</tbody>
        </table>
      </div>
    );
  }

  /** Delimiters stay wherever they may be part of the text, as in `2*3*4`, `*.*` and `__init__`. */
  private emphasis(node: Emphasis | Strong, depth: number): ReactNode {
    const { text } = this.source;
    const [start, end] = this.range(node);
    const Tag = node.type === "strong" ? "strong" : "em";
    const written = text.slice(start, start + (node.type === "strong" ? 2 : 1));
    const aroundWords =
      wordEdges.before.test(text.charAt(start - 1)) &&
      wordEdges.within.test(text.slice(start, end)) &&
      wordEdges.after.test(text.slice(end));
    const delimiter = aroundWords && written !== "__" ? "" : written;
    return (
      <Tag>
        {delimiter}
        {this.children(node, depth)}
        {delimiter}
      </Tag>
    );
  }

  /** A link's address follows its words, unless the words are the address. */
  private link(link: Link, depth: number): ReactNode {
    const { url, title, children } = link;
    const words = children.length === 1 && children[0]?.type === "text" ? children[0].value : undefined;
    const bare = !title && words !== undefined && ["", "http://", "mailto:"].some((scheme) => scheme + words === url);
    const label = this.children(link, depth);
    return (
      <>
        {isOutside(url) ? (
          <a href={url} target="_blank" rel="noopener noreferrer nofollow">
            {label}
          </a>
        ) : (
          label
        )}
        {!bare && (
          <>
            {" "}
            <span className="address" dir="ltr">
              ({this.text(title ? `${url} “${title}”` : url, true)})
            </span>
          </>
        )}
      </>
    );
  }
}
