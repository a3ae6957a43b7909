import { useMemo, useSyncExternalStore } from 'react';

type Params = Record<string, string | undefined>;

/** `#/facts/f_123?kind=todo` is the screen `facts`, the item `f_123` and one parameter. */
export interface Route {
  screen: string;
  item?: string;
  params: Params;
}

function parse(hash: string): Route {
  const [, screen = '', item, query] = /^#\/([^/?]*)(?:\/([^?]+))?\/?(?:\?(.*))?$/.exec(hash) ?? [];
  return { screen, item, params: Object.fromEntries(new URLSearchParams(query)) };
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): Route {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => parse(hash), [hash]);
}

export function href(screen: string, item?: string, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const query = new URLSearchParams(given).toString();
  return `#/${screen}${item ? `/${item}` : ''}${query && `?${query}`}`;
}

export function go(target: string): void {
  location.hash = target;
}

/** Moves within a screen, with no step in the history. A screen that the user has just left cannot pull them back. */
export function shift(target: string): void {
  if (parse(target).screen !== parse(location.hash).screen) return;
  history.replaceState(null, '', target);
  dispatchEvent(new HashChangeEvent('hashchange'));
}
