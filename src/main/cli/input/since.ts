import { InvalidArgumentError, Option } from 'commander';

const HOUR = 3_600_000;
const UNITS: Record<string, number> = { h: HOUR, d: 24 * HOUR, w: 7 * 24 * HOUR };
const DAYS_BACK = new Map([
  ['today', 0],
  ['今天', 0],
  ['yesterday', 1],
  ['昨天', 1],
]);

function readDate(text: string, now: Date): Date | undefined {
  const back = DAYS_BACK.get(text);
  if (back !== undefined) return new Date(now.getFullYear(), now.getMonth(), now.getDate() - back);
  const [, amount, unit = ''] = /^(\d{1,4}) ?(h|d|w)(?:ours?|ays?|eeks?)?(?: ago)?$/.exec(text) ?? [];
  if (amount) return new Date(now.getTime() - Number(amount) * (UNITS[unit] ?? 0));

  const [, year, month, day, time] =
    /^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[t ](\d\d:.+))?$/.exec(text) ?? [];
  if (!year || !month || !day) return undefined;
  const midnight = new Date(Number(year), Number(month) - 1, Number(day));
  if (midnight.getMonth() !== Number(month) - 1) return undefined;
  return time
    ? new Date(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}T${time.toUpperCase()}`)
    : midnight;
}

/** A date as people type it, in local time, as ISO 8601. */
export function parseSince(text: string, now: Date = new Date()): string {
  const date = readDate(text.normalize('NFKC').trim().toLowerCase(), now);
  if (date && !Number.isNaN(date.getTime())) return date.toISOString();
  throw new InvalidArgumentError(
    /^\d\d?[-/.]\d\d?[-/.]\d+$/.test(text.trim())
      ? 'Day and month can be read either way. Put the year first, as in 2027-01-31.'
      : 'Give a date with the year first (2027-01-31), today, yesterday, or an age (12h, 7d, 2w).',
  );
}

export function sinceOption(): Option {
  return new Option('--since <date>', 'such as 2027-01-31, yesterday or 7d').argParser((text) =>
    parseSince(text),
  );
}
