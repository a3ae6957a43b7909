/** One case-insensitive pattern out of several, so that each language and idea gets a line of its own. */
export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => `(?:${source})`).join('|'), 'iu');
}

export const HAN = /\p{sc=Han}/u;

/** Text in quotation marks or backticks, on one line. An apostrophe inside a word opens nothing. */
export const QUOTED =
  /"[^"\n]{1,400}"|“[^“”\n]{1,400}”|「[^「」\n]{1,400}」|`[^`\n]{1,400}`|(?<![\p{L}\d])['‘][^'‘’\n]{1,200}['’](?![a-z\d])/giu;

/** Words, counting two Chinese characters as one. */
export function countWords(text: string): number {
  return (text.match(/[a-z\d][\w'’./-]*/gi)?.length ?? 0) + (text.match(/\p{sc=Han}/gu)?.length ?? 0) / 2;
}

/** The text as cues and the classifier read it: case, apostrophes and long quotations make no difference. */
export function flatten(text: string): string {
  return text
    .replace(QUOTED, (quote) => (countWords(quote) > 3 ? '"…"' : quote))
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’`*]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[\s.,;:!。]{1,20}$/, '')
    .trim();
}
