import { app, nativeTheme } from 'electron';
import { z } from 'zod';
import type { Look } from '../../shared/desktop.ts';
import { keep, readKept } from './profile.ts';
import { type Words, wordsFor } from './words.ts';

const look: z.ZodType<Look> = z.object({
  theme: z.enum(['system', 'light', 'dark']),
  language: z.enum(['en', 'zh-CN']),
});

export interface KeptLook {
  words(): Words;
  set(next: unknown): void;
}

/** The dashboard's theme and language. They are kept, because a start into the tray has no page to ask. */
export function openLook(): KeptLook {
  let chosen = readKept('look', look);
  nativeTheme.themeSource = chosen?.theme ?? 'system';
  return {
    words: () => wordsFor(chosen?.language ?? app.getLocale()),
    set(next) {
      chosen = look.parse(next);
      nativeTheme.themeSource = chosen.theme;
      keep('look', chosen);
    },
  };
}
