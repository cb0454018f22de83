/**
 * Hidden characters are those that a reader cannot see, or that reorder the text around them.
 * The command line has the same rule, and both are tested on the same cases.
 */
export const unseen = String.raw`[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\u2800]`;
const picture = String.raw`(?:(?![\0-\x7f])[\p{So}\p{Sm}\p{Sk}\u203c\u2049\u2139])`;
/** A letter or vowel sign from Arabic to Sinhala, the scripts that are spelled with joiners. */
const joining = String.raw`(?:(?=[\u0600-\u0dff])[\p{L}\p{M}])`;
/** Where such a character is an ordinary part of the text: white space, emoji and spelling. */
const ordinary = [
  String.raw`[\n\t]|\r\n`,
  String.raw`(?<=${picture})[\ufe0e\ufe0f]|(?<=[\d#*])\ufe0f\u20e3`,
  String.raw`(?<=${picture}\ufe0f?)\u200d${picture}`,
  String.raw`(?<=${joining})[\u200c\u200d]${joining}`,
].join("|");
const hiddenRun = new RegExp(`((?:(?=${unseen})(?!${ordinary})[^]){1,256})`, "gu");

/** The text in pieces. Those at odd positions are runs of hidden characters. */
export function splitHidden(text: string): string[] {
  return text.split(hiddenRun);
}

export function countHidden(text: string): number {
  let total = 0;
  for (const [run] of text.matchAll(hiddenRun)) total += Array.from(run).length;
  return total;
}

/** Rewrites each run of hidden characters. */
export function replaceHidden(text: string, rewrite: (run: string) => string): string {
  return text.replace(hiddenRun, rewrite);
}

/** A run of hidden characters as their code points, or as the words that a run of tag characters carries. */
export function nameOf(run: string): string {
  const codes = Array.from(run, (character) => character.codePointAt(0) ?? 0);
  if (codes.length > 1 && codes.every((code) => code >= 0xe0020 && code <= 0xe007e)) {
    return `tags “${String.fromCodePoint(...codes.map((code) => code - 0xe0000))}”`;
  }
  return codes.map((code) => `U+${code.toString(16).toUpperCase().padStart(4, "0")}`).join(" ");
}

/** The text with its hidden characters named, for where no element can go: an attribute, an option, the tab's title. */
export function spelled(text: string): string {
  return replaceHidden(text, (run) => `⟨${nameOf(run)}⟩`);
}
