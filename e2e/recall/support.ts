import { openProject } from '../../src/main/core/projects/resolve.ts';
import { recordTurns } from '../../src/main/core/sessions/record.ts';
import { openTestCore } from '../support/core.ts';

/** A core, and short ways to fill and ask the project "app". */
export function openApp(options?: { withModel: boolean }) {
  const opened = openTestCore(options);
  const { api, core } = opened;
  let sessions = 0;
  return {
    ...opened,
    add: async (text: string, more: object = {}) =>
      (await api.addFact({ project: 'app', text, ...more })).fact,
    ask: (query: string, more: object = {}) => api.recall({ project: 'app', query, ...more }),
    /** Records a session whose turns alternate, from the user's, and gives its id. Capture does not read it. */
    say(texts: string[], at = core.now()) {
      const turns = texts.map((text, id) => ({
        id: String(id),
        role: id % 2 ? 'assistant' : 'user',
        text,
        at,
      }));
      const audience = { projectId: openProject(core, { project: 'app' }), owner: '', private: false };
      const { sessionId } = recordTurns(core, { audience, id: `s${++sessions}`, door: 'api', turns });
      for (const kind of ['capture', 'checkpoint', 'idle']) core.jobs.cancel(kind, sessionId);
      return sessionId;
    },
  };
}

export const textsOf = ({ memories }: { memories: { text: string }[] }) => memories.map(({ text }) => text);
