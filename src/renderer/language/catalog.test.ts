import { expect, test } from 'vitest';
import { catalog } from './catalog.ts';
import { speak, t } from './translate.ts';

const placeholders = (text) => [...text.matchAll(/{{(\w+)/g)].map(([, name]) => name).sort();

test('both languages of a phrase take the same values', () => {
  const differing = Object.values(catalog)
    .flatMap((part) => Object.values(part))
    .filter((phrase) => String(placeholders(phrase.at(-1))) !== String(placeholders(phrase.at(-2))));
  expect(differing).toEqual([]);
});

test('counts are plural in English only, and grouped in both', () => {
  speak('en');
  expect([1, 1200].map((count) => t('term.facts', { count }))).toEqual(['1 fact', '1,200 facts']);
  speak('zh-CN');
  expect([1, 1200].map((count) => t('term.facts', { count }))).toEqual(['1 条事实', '1,200 条事实']);
});
