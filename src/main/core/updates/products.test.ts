import { expect, test } from 'vitest';
import { PRODUCT_NAMES } from './product-names.ts';
import { findProducts } from './products.ts';

test.each([
  ['it runs on render', ['render']],
  ['Render hosts the app', ['render']],
  ['a hook to render the page', []],
  ["let's go with Go, not C++", ['golang', 'c++']],
  ['CI 从GitHub Actions迁到阿里云', ['github actions', 'aliyun']],
  ['edit vite.config.ts and docker-entrypoint', []],
])('"%s" names %j', (text, names) => {
  expect(findProducts(text).map(({ name }) => name)).toEqual(names);
});

test('no spelling stands for two products', () => {
  const spellings = PRODUCT_NAMES.split(';').flatMap((entry) =>
    entry
      .split(':')[1]
      .replaceAll('*', '')
      .trim()
      .split(/[\s/]+/),
  );
  expect(spellings.filter((spelling, at) => spellings.indexOf(spelling) !== at)).toEqual([]);
});
