import type { Core } from '../../core.ts';
import { STOP_WORDS } from '../../keywords/stop-words.ts';
import { termsOf } from '../../keywords/terms.ts';
import type { Reach } from '../read.ts';

const MOST_NAMES = 2000;
/** Hops from one name to the next on their index, so its cost does not grow with the number of turns. */
const NAMES = `WITH RECURSIVE names(name) AS (
    SELECT min(name) FROM turns WHERE name IS NOT NULL
    UNION ALL SELECT (SELECT min(name) FROM turns WHERE name > names.name) FROM names WHERE name IS NOT NULL LIMIT ${MOST_NAMES})
  SELECT name FROM names WHERE length(name) > 1 AND lower(name) NOT IN ('user', 'assistant')`;
const SPEAKS_HERE = `SELECT 1 FROM sessions s WHERE (@all OR s.projectId = @projectId) AND s.owner = @owner
  AND EXISTS (SELECT 1 FROM turns INDEXED BY turnsBySpeaker WHERE name = @name AND sessionId = s.id)`;

function patternOf(name: string): RegExp {
  const anyCase = STOP_WORDS.has(name.toLowerCase()) ? '' : 'i';
  return new RegExp(`(?<![a-zA-Z])${RegExp.escape(name)}(?:['’]s)?(?![a-zA-Z])`, `g${anyCase}`);
}

/**
 * The speakers that a text names, in its order, and the text without them. People do not say their own name, so
 * searching for it finds the other side's greetings instead of what the speaker said.
 */
export function findSpeakers(core: Core, reach: Reach, text: string): { speakers: string[]; rest: string } {
  const lower = text.toLowerCase();
  const params = { all: Number(reach.allProjects ?? false), projectId: reach.projectId, owner: reach.owner };
  const speakers = core.store
    .column<string>(NAMES)
    .filter((name) => lower.includes(name.toLowerCase()) && patternOf(name).test(text))
    .filter((name) => core.store.count(SPEAKS_HERE, { ...params, name }))
    .sort((a, b) => text.search(patternOf(a)) - text.search(patternOf(b)));
  const rest = speakers.reduce((left, name) => left.replace(patternOf(name), ''), text);
  const hasSubject = speakers.length > 0 && termsOf(rest).length > 0;
  return { speakers, rest: hasSubject ? rest.replace(/ +/g, ' ').trim() : text };
}
