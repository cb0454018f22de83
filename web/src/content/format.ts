import { readStructure, type Json } from "./json";
import { readPatch, type PatchFile } from "./patch";

/** Beyond this many lines or values, a browser cannot draw an element for each. The whole is then shown as plain text. */
export const mostParts = 30_000;

export type Format =
  | { kind: "text" | "markdown" }
  | { kind: "code"; why?: string }
  | { kind: "patch"; files: PatchFile[] }
  | { kind: "json"; value: Json };

/**
 * How to show a string. Its schema's media type decides. Without one, a string within JSON is literal,
 * and a string that is the whole value is a patch or JSON only if that format's parser takes it.
 */
export function formatOf(text: string, mediaType: string | undefined, whole: boolean): Format {
  if (mediaType === undefined) return (whole ? (asJson(text) ?? asPatch(text)) : undefined) ?? { kind: "text" };
  if (/^text\/(x-)?markdown$/.test(mediaType)) return { kind: "markdown" };
  if (/^(text|application)\/(x-)?(diff|patch)$/.test(mediaType)) {
    return asPatch(text) ?? { kind: "code", why: "This is not a well-formed patch, so it is shown as plain text." };
  }
  if (/[/+]json$/.test(mediaType)) return asJson(text) ?? { kind: "code" };
  return { kind: mediaType === "text/plain" ? "text" : "code" };
}

function asJson(text: string): Format | undefined {
  const value = readStructure(text);
  return value && { kind: "json", value };
}

function asPatch(text: string): Format | undefined {
  const files = readPatch(text);
  if (!files) return undefined;
  const lines = files.reduce((sum, file) => sum + file.lines.length, 0);
  if (lines <= mostParts) return { kind: "patch", files };
  return { kind: "code", why: "This patch is too long to show by file. This is all of it, as plain text." };
}
