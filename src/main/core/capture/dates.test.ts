import { expect, test } from 'vitest';
import { fixDates } from './dates.ts';

const WEDNESDAY = new Date(2026, 2, 11, 15).getTime();

test.each([
  ['We moved to Deno yesterday', 'We moved to Deno on 2026-03-10'],
  ['We moved to Deno last month', 'We moved to Deno in February 2026'],
  ['I have been vegan since last year', 'I have been vegan since 2025'],
  ['We dropped Redis two weeks ago', 'We dropped Redis in the week of 2026-02-23'],
  ['我们上个月迁到了 Deno', '我们2026年2月迁到了 Deno'],
  ['我去年搬到厦门', '我2025年搬到厦门'],
  ['三天前换了域名', '2026年3月8日换了域名'],
  ['上周五定了用 Go', '2026年3月6日定了用 Go'],
])('%s', (said, fixed) => {
  expect(fixDates(said, WEDNESDAY, false).text).toBe(fixed);
});

test.each([
  'I sat down with the team in May',
  'We release on Friday',
  'Tokens expire in 30 days',
  'The nightly job loads yesterday',
  'Reports cover the last month',
  'The button says "Try it today"',
  '每天凌晨跑昨天的数据',
  '周五下午不上线',
  '目前天气接口用和风',
  '线上周期是两周',
  '写完要发下周报',
])('leaves "%s" alone', (said) => {
  expect(fixDates(said, WEDNESDAY, false)).toEqual({ text: said });
});

test.each([
  ['Renew the cert by Friday', 'Renew the cert by 2026-03-13', new Date(2026, 2, 14)],
  ['The audit is on January 5', 'The audit is on 2027-01-05', new Date(2027, 0, 6)],
  ['Call the bank in three days', 'Call the bank on 2026-03-14', new Date(2026, 2, 15)],
  ['Launch next month', 'Launch in April 2026', new Date(2026, 4, 1)],
  ['下周二做手术', '2026年3月17日做手术', new Date(2026, 2, 18)],
  ['下个月十四号考试', '2026年4月14日考试', new Date(2026, 3, 15)],
  ['方案要在2026-05-14前交', '方案要在2026-05-14前交', new Date(2026, 4, 15)],
  ['五月二十号公测', '2026年5月20日公测', new Date(2026, 4, 21)],
])('the plan "%s" ends with its day', (said, text, end) => {
  expect(fixDates(said, WEDNESDAY, true)).toEqual({ text, endsAt: end.getTime() });
});
