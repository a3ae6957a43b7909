import type { sessionRoutes } from '../../../shared/api/sessions.ts';
import { notFound } from '../../../shared/errors.ts';
import { inForeground } from '../../core/foreground.ts';
import { GENERAL } from '../../core/projects/aliases.ts';
import { projectFilter } from '../../core/projects/resolve.ts';
import { endSession } from '../../core/sessions/end.ts';
import { factsOfSession, getSession, listSessions, selectSessions } from '../../core/sessions/read.ts';
import { recordInSlices } from '../../core/sessions/record.ts';
import { getSessionRow } from '../../core/sessions/row.ts';
import { writeSummary } from '../../core/sessions/summary.ts';
import { cleanName } from '../../core/store/clean-name.ts';
import { within } from '../../core/time.ts';
import { audienceFor } from './audience.ts';
import type { Handlers } from './handlers.ts';

/** The facts of an exchange this small are there when its reply comes; longer histories are captured behind it. */
const LIVE_TURNS = 4;
const CAPTURE_WAIT = 1000;
const WRAP_UP_WAIT = 20_000;

export const sessionHandlers: Handlers<typeof sessionRoutes> = {
  async record(core, input) {
    const recording = recordInSlices(core, { ...input, audience: audienceFor(core, input), door: 'api' });
    const result = await inForeground(core, recording, 'recording');
    if (input.turns.length <= LIVE_TURNS)
      await within(CAPTURE_WAIT, core.jobs.hurry('capture', result.sessionId));
    return result;
  },
  listSessions,
  getSession,
  editSummary(core, { id, summary }) {
    writeSummary(core, getSessionRow(core, id).id, summary, 'user');
    return {};
  },
  async wrapUp(core, input) {
    const projectId = projectFilter(core, input);
    const ids = input.session
      ? core.store.column<string>(
          'SELECT id FROM sessions WHERE id = @session OR (externalId = @session AND (@projectId IS NULL OR projectId = @projectId))',
          { session: cleanName(input.session), projectId },
        )
      : core.store.column<string>(
          'SELECT id FROM sessions WHERE projectId = ? AND endedAt IS NULL',
          projectId ?? GENERAL,
        );
    if (input.session && ids.length === 0) throw notFound('session', input.session);
    for (const id of ids) endSession(core, id);
    await within(WRAP_UP_WAIT, Promise.all(ids.map((id) => core.jobs.hurry('finish', id))));
    const facts = new Map(ids.flatMap((id) => factsOfSession(core, id)).map((fact) => [fact.id, fact]));
    return {
      sessions: ids.flatMap((id) => selectSessions(core, 's.id = ?', id)),
      facts: [...facts.values()],
    };
  },
};
