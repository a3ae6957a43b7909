/** A text on one line. Past `most` characters it ends with an ellipsis, after a whole word where there is one. */
export function oneLine(text: string, most: number = Infinity): string {
  const line = text.replace(/\s+/g, ' ').trim();
  if (line.length <= most) return line;
  return `${line.slice(0, most).replace(/ [!-~]{0,30}$|[\ud800-\udbff]$/, '')}…`;
}
