import type { Fact } from '../../../shared/api/facts.ts';
import type { Session } from '../../../shared/api/sessions.ts';
import { oneLine } from '../../../shared/one-line.ts';

const WIDE = /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff01-\uff60]/gu;

function widthOf(text: string): number {
  return text.length + (text.match(WIDE)?.length ?? 0);
}

/** Aligned columns, a row a line. */
export function table(rows: (string | number)[][], indent: string = ''): string {
  const cells = rows.map((row) => row.map((cell) => oneLine(String(cell))));
  const widths: number[] = [];
  for (const row of cells) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))));
  const pad = (cell: string, at: number, row: string[]): string =>
    at === row.length - 1 ? cell : cell + ' '.repeat((widths[at] ?? 0) - widthOf(cell));
  return cells.map((row) => indent + row.map(pad).join('  ').trimEnd()).join('\n');
}

export function count(amount: number, one: string, many: string = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}

/** Local time, to the minute. */
export function when(time: string | null | undefined): string {
  if (!time) return 'never';
  const at = new Date(time);
  return new Date(at.getTime() - at.getTimezoneOffset() * 60_000)
    .toISOString()
    .slice(0, 16)
    .replace('T', ' ');
}

export function placeOf({ project }: Fact): string {
  return project ?? 'global';
}

export function factTable(facts: Fact[], indent: string = ''): string {
  return table(
    facts.map((fact) => {
      const marks = [fact.status !== 'active' && fact.status, fact.pinned && 'pinned'].filter(Boolean);
      const text = marks.length > 0 ? `[${marks.join(', ')}] ${fact.text}` : fact.text;
      return [fact.id, placeOf(fact), fact.kind, text];
    }),
    indent,
  );
}

export function sessionTable(sessions: Session[], indent: string = ''): string {
  return table(
    sessions.map(({ id, lastTurnAt, project, door, turnCount, title }) => [
      id,
      when(lastTurnAt),
      project,
      door,
      count(turnCount, 'turn'),
      title,
    ]),
    indent,
  );
}

export function undoHint(batch: string | undefined): string | undefined {
  return batch && `Undo with: carryover undo ${batch}`;
}

export function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** A heading with its lines, or nothing when there are none. */
export function section(heading: string, body: string): string | undefined {
  return body ? `\n${heading}\n${body}` : undefined;
}
