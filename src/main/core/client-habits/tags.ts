export interface Tagged {
  /** The text without the elements. */
  outside: string;
  /** What each element held. */
  inside: string[];
}

/** Cuts out the `<name>…</name>` elements whose opening tag matches `opener`, a global pattern that captures the name. */
export function cutTags(text: string, opener: RegExp): Tagged {
  const unclosed = new Set<string>();
  const inside = [];
  let outside = '';
  let done = 0;
  for (const { 0: tag, 1: name = '', index } of text.matchAll(opener)) {
    if (index < done || unclosed.has(name)) continue;
    const end = text.indexOf(`</${name}>`, index);
    if (end < 0) {
      unclosed.add(name);
      continue;
    }
    outside += text.slice(done, index);
    inside.push(text.slice(index + tag.length, end));
    done = end + name.length + 3;
  }
  return { outside: outside + text.slice(done), inside };
}

export function openerOf(...names: string[]): RegExp {
  return new RegExp(`<(${names.join('|')})(?: [^<>]{0,300})?>`, 'g');
}
