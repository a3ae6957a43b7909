const OPENING = /<([a-z][\w-]{1,40})(?:\s[^<>]{0,200})?>/gi;
const CLOSING = /<\/([a-z][\w-]{1,40})>/gi;
/** Some clients wrap what the user typed, where others wrap what they add to it. */
const USER_TAG = /^(?:user[_-](?:query|message|input|request)|task|feedback)$/;

/** The text without what a client added in tags, such as reminders, open files and command output. */
export function withoutTagged(text: string): string {
  const lastClose = new Map(text.matchAll(CLOSING).map(({ 1: name, index }) => [name, index]));
  let kept = '';
  let from = 0;
  for (const { 0: tag, 1: name = '', index } of text.matchAll(OPENING)) {
    if (index < from) continue;
    const start = index + tag.length;
    if ((lastClose.get(name) ?? -1) < start) {
      const isCutOffBlock = /[_-]/.test(name) && (index === 0 || text[index - 1] === '\n');
      if (isCutOffBlock) return kept + text.slice(from, index);
      continue;
    }
    const close = text.indexOf(`</${name}>`, start);
    const inner = USER_TAG.test(name) ? withoutTagged(text.slice(start, close)) : '';
    kept += `${text.slice(from, index)}\n${inner}\n`;
    from = close + name.length + 3;
  }
  return kept + text.slice(from);
}
