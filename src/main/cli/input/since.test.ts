import { expect, test } from 'vitest';
import { parseSince } from './since.ts';

const now = new Date(2027, 0, 6, 15, 30);

test.each([
  '2027-01-05',
  '2027/1/5',
  '2027.1.5',
  '2027年1月5日',
  '２０２７-０１-０５',
  ' Yesterday ',
  '昨天',
])('%s is local midnight of that day', (text) =>
  expect(parseSince(text, now)).toBe(new Date(2027, 0, 5).toISOString()),
);

test('times and ages', () => {
  expect(parseSince('2027-01-05 09:30', now)).toBe(new Date(2027, 0, 5, 9, 30).toISOString());
  expect(parseSince('2027-01-05T09:30:00+08:00', now)).toBe('2027-01-05T01:30:00.000Z');
  expect(parseSince('2 days ago', now)).toBe(new Date(2027, 0, 4, 15, 30).toISOString());
});

test('an ambiguous or impossible date is refused with its cause', () => {
  expect(() => parseSince('01/02/2027', now)).toThrow(/either way/);
  for (const text of ['2027-02-30', '2027-01-05T99:00', 'soon'])
    expect(() => parseSince(text, now)).toThrow(/year first/);
});
