import { createInstance } from 'i18next';
import type { Look } from '../../shared/desktop.ts';
import { catalog } from './catalog.ts';
import type { Phrase } from './phrases.ts';

type Language = Look['language'];

type Catalog = typeof catalog;
export type TextKey = { [Part in keyof Catalog]: `${Part}.${keyof Catalog[Part] & string}` }[keyof Catalog];

const phrases = Object.entries(catalog).flatMap(([part, entries]) =>
  Object.entries<Phrase>(entries).map(([name, phrase]) => [`${part}.${name}`, phrase] as const),
);

const english = phrases.flatMap(([key, phrase]) =>
  phrase.length === 2
    ? [[key, phrase[0]]]
    : [
        [`${key}_one`, phrase[0]],
        [`${key}_other`, phrase[1]],
      ],
);
const chinese = phrases.map(([key, phrase]) => [key, phrase.at(-1)]);

const i18n = createInstance();
void i18n.init({
  lng: 'en',
  initAsync: false,
  keySeparator: false,
  nsSeparator: false,
  // React escapes what it renders.
  interpolation: { escapeValue: false },
  resources: {
    en: { translation: Object.fromEntries(english) },
    'zh-CN': { translation: Object.fromEntries(chinese) },
  },
});

export function t(key: TextKey, values?: Record<string, string | number>): string {
  return i18n.t(key, { replace: values, count: values?.count as number | undefined });
}

/** For names that the service chooses at run time. One without a phrase is shown as it came. */
export function tOr(key: string, fallback: string): string {
  return i18n.exists(key) ? i18n.t(key) : fallback;
}

export function language(): Language {
  return i18n.language as Language;
}

export function speak(next: Language): void {
  void i18n.changeLanguage(next);
}
