import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

/**
 * Syntax that would remove text, move it, or stand for other text. With it off, link definitions, comments,
 * footnotes, backslashes and `&#x202e;` are ordinary words in the place where they were written.
 */
const notSyntax = [
  "definition",
  "gfmFootnoteDefinition",
  "gfmFootnoteCall",
  "gfmPotentialFootnoteCall",
  "characterReference",
  "characterEscape",
  "hardBreakEscape",
];

const options = {
  extensions: [gfm({ singleTilde: false }), { disable: { null: notSyntax } }],
  mdastExtensions: [gfmFromMarkdown()],
};

addEventListener("message", ({ data }: MessageEvent<string>) => postMessage(fromMarkdown(data, options)));
