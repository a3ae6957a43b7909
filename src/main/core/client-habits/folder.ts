/** Each after a mark that is quick to look for. */
const REPORTS: [mark: string, folder: RegExp][] = [
  // Claude Code
  ['Primary working directory: ', /^(.+)/],
  // Codex
  ['<environment_context>', /<cwd>([^<\r\n]+)<\/cwd>/],
  // Cline's extension, and Roo Code
  ['# Current Work', /^(?:ing|space) Directory \((.+)\) Files/],
  // opencode, and the command lines of Cline and Continue
  ['<env>\n', /^[ \d.]*Working directory: (.+)/im],
  // Gemini CLI
  ['- **Workspace Directories:**', /^\s+- (.+)/],
  // Qwen Code
  ["I'm currently working in the directory: ", /^(.+)/],
];

const LOOKED_AT = 1200;

/** The working folder that a client reports in its own text. */
export function reportedFolder(text: string): string | undefined {
  for (const [mark, folder] of REPORTS) {
    const at = text.indexOf(mark);
    const found = at >= 0 && folder.exec(text.slice(at + mark.length, at + LOOKED_AT));
    if (found) return found[1]?.trim();
  }
  return undefined;
}
