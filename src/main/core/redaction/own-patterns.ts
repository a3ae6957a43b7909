import { LRUCache } from 'lru-cache';
import { RE2JS } from 're2js';
import type { Span } from './rule.ts';

/** RE2 finds one match in linear time, but each match can rescan the rest of the text. */
const CPU_BUDGET_MICROSECONDS = 2_000_000;

/** Says why a user's pattern cannot be used, or nothing if it can. */
export function findPatternFault(pattern: string): string | undefined {
  try {
    RE2JS.compile(pattern);
    return undefined;
  } catch (error) {
    return `${(error as Error).message}. Patterns use RE2 syntax, which has no lookaround or backreferences.`;
  }
}

const compiled = new LRUCache<string, RE2JS>({
  max: 500,
  memoMethod: (pattern) => RE2JS.compile(findPatternFault(pattern) ? RE2JS.quote(pattern) : pattern),
});

/** Matches a user's pattern without backtracking. One that is not valid RE2 is matched as plain text. */
export function findOwnSpans(text: string, pattern: string): Span[] {
  // Between double quotes, TOML reads \b as a backspace.
  const expression = compiled.memo(pattern.replaceAll('\b', '\\b'));
  if (!expression.test(text)) return [];
  const matcher = expression.matcher(text);
  const started = process.threadCpuUsage();
  const spans: Span[] = [];
  while (matcher.find()) {
    const overBudget = process.threadCpuUsage(started).user > CPU_BUDGET_MICROSECONDS;
    // What there was no time to search is removed, never stored unchecked.
    const end = overBudget ? text.length : matcher.end();
    if (end > matcher.start()) spans.push({ name: 'own pattern', start: matcher.start(), end });
    if (overBudget) break;
  }
  return spans;
}
