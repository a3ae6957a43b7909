import type { Kind } from '../../../../shared/api/facts.ts';
import type { Store } from '../../store/store.ts';
import { dateOf } from '../../time.ts';
import { SHAREABLE } from './team.ts';

const HEADINGS: Record<Kind, string> = {
  decision: 'Decisions',
  convention: 'Conventions',
  config: 'Configuration',
  pitfall: 'Pitfalls',
  preference: 'Preferences',
  profile: 'Profile',
  todo: 'To-dos',
};

/** A memory stays text: it cannot open a tag, link, image, heading or block. Simple code spans are left as they are. */
function asText(text: string): string {
  return text
    .split(/\s+/)
    .join(' ')
    .replace(/(?<!`)`[^`]+`(?!`)|[\\`<[*&]|^[#>+~-]/g, (found) => (found.length > 1 ? found : `\\${found}`));
}

export type Passage = { text: string; type?: 'fact' | 'session' };

export function* markdownPassages(store: Store, projectId: string): Generator<Passage> {
  const [name = ''] = store.column<string>('SELECT name FROM projects WHERE id = ?', projectId);
  yield { text: `# ${asText(name)}` };
  for (const [kind, heading] of Object.entries(HEADINGS)) {
    const facts = store.column<string>(
      `SELECT text FROM facts WHERE ${SHAREABLE} AND status = 'active' AND kind = @kind ORDER BY pinned DESC, createdAt, seq`,
      { projectId, kind },
    );
    if (facts.length > 0) yield { text: `\n## ${heading}\n` };
    for (const text of facts) yield { type: 'fact', text: `- ${asText(text)}` };
  }
  const sessions = store.all<{ title: string; startedAt: number; text: string }>(
    `SELECT title, startedAt, text FROM sessions s JOIN summaries ON sessionId = s.id
     WHERE projectId = ? AND owner = '' AND private = 0 ORDER BY startedAt DESC`,
    projectId,
  );
  if (sessions.length > 0) yield { text: '\n## Sessions' };
  for (const { title, startedAt, text } of sessions) {
    const lines = text
      .split('\n')
      .filter((line) => line.trim())
      .map((line) =>
        line.startsWith('- ') ? `- ${asText(line.slice(2).trim())}` : `\n${asText(line.trim())}\n`,
      );
    yield {
      type: 'session',
      text: [`\n### ${dateOf(startedAt)} ${asText(title)}\n`, ...lines]
        .join('\n')
        .replace(/\n{3,}/g, '\n\n')
        .trimEnd(),
    };
  }
}
