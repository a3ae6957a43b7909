import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Look } from '../../shared/desktop.ts';
import { speak } from '../language/translate.ts';
import { desktop } from '../service/api.ts';

interface Appearance extends Look {
  singleKeys: boolean;
}

export const useAppearance = create<Appearance>()(
  persist(
    (): Appearance => ({
      theme: 'system',
      language: navigator.language.startsWith('zh') ? 'zh-CN' : 'en',
      singleKeys: true,
    }),
    { name: 'carryover.appearance' },
  ),
);

/** Keeps the page's theme and language in step with the user's choice and the system's. */
export function applyAppearance(): void {
  const systemDark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme, language } = useAppearance.getState();
    const systemTheme = systemDark.matches ? 'dark' : 'light';
    document.documentElement.dataset.theme = theme === 'system' ? systemTheme : theme;
    document.documentElement.lang = language;
    speak(language);
    void desktop?.setLook({ theme, language });
  };
  apply();
  useAppearance.subscribe(apply);
  systemDark.addEventListener('change', apply);
}
