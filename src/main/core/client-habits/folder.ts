/** Claude Code, Codex and Cline, each after a mark that is quick to look for. */
const REPORTS: [mark: string, folder: RegExp][] = [
  ['Primary working directory: ', /^[^\r\n]+/],
  ['<environment_context>', /<cwd>([^<\r\n]+)<\/cwd>/],
  ['# Current Working Directory (', /^(.+)\) Files/],
];

const LOOKED_AT = 1200;

/** The working folder that a client reports in its own text. */
export function reportedFolder(text: string): string | undefined {
  for (const [mark, folder] of REPORTS) {
    const at = text.indexOf(mark);
    const found = at >= 0 && folder.exec(text.slice(at + mark.length, at + LOOKED_AT));
    if (found) return (found[1] ?? found[0]).trim();
  }
  return undefined;
}
