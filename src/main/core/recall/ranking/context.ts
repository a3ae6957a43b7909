import type { Core } from '../../core.ts';
import type { Matches } from '../../keywords/match.ts';
import { CHOSEN } from '../../store/store.ts';
import { MINUTE } from '../../time.ts';
import type { Query } from '../query.ts';
import { massOf, type Measured } from './signals.ts';

/** Turns further apart than this are separate notes, not one exchange. */
const EXCHANGE = 10 * MINUTE;
/** In terms. Short turns lean on their neighbours; long ones stand alone. */
const SHORT_TURN = 20;
const ASKS_WHEN = /^when\b|how long|what (?:year|month|date|day)|哪一?天|什么时候|何时/i;
const TELLS_WHEN =
  /\b(?:yesterday|ago|last|next|today|tomorrow|tonight|recently|this (?:week|month|year|morning)|(?:mon|tues|wednes|thurs|fri|satur|sun)day|weekend|january|february|march|april|june|july|august|september|october|november|december|20\d\d)\b|[昨今明前]天|[上下]周|\d[月日号]/i;
const ASKS_ASSISTANT =
  /\b(?:did|had) you\b|\byou(?:['’]d|['’]ve| had| have)? (?:said|told|gave|wrote|suggested|recommended|mentioned|proposed|provided|explained|listed|showed)\b|\byour (?:answer|suggestion|advice|recommendation)|你.{0,4}(?:说|建议|推荐|给|写|提到)[的过了]/i;
const ASKS_SELF = /\b(?:i|my|me)\b|我/i;

export function endsInQuestion(text: string): boolean {
  return /[?？]/.test(text.slice(-1));
}

/** How well each row matches, from 0 to 1, against the others. */
function relativeMatch(measured: Measured[]): Map<Measured, number> {
  const keyword = Math.max(...measured.map(({ signals }) => signals.keyword)) || 1;
  const vectors = measured.map(({ signals }) => signals.vector).sort((a, b) => b - a);
  const floor = vectors[Math.min(39, vectors.length - 1)]!;
  const spread = vectors[0]! - floor || 1;
  return new Map(
    measured.map((each) => [
      each,
      (each.signals.keyword / keyword + Math.max(0, each.signals.vector - floor) / spread) / 2,
    ]),
  );
}

/** An answer often lacks the question's words, which the turns around it and its session have. */
export function addContext(measured: Measured[], matches: Matches, query: Query): void {
  const match = relativeMatch(measured);
  const known = massOf(matches, matches.rarity.keys()) - massOf(matches, matches.unknown) || 1;
  const leaning = Math.min(1, SHORT_TURN / matches.meanLength);
  const asksWhen = ASKS_WHEN.test(query.text);
  for (const session of Map.groupBy(measured, ({ row }) => row.sessionId).values()) {
    const byPosition = new Map(session.map((each) => [each.row.position, each]));
    const sessionBest = Math.max(...session.map((each) => match.get(each)!));
    const sessionCoverage = massOf(matches, new Set(session.flatMap(({ terms }) => terms))) / known;
    for (const { row, terms, signals } of session) {
      const near = [-2, -1, 1, 2].map((step) => {
        const other = byPosition.get(row.position! + step);
        return other && Math.abs(other.row.at - row.at) < EXCHANGE ? other : undefined;
      });
      const [before = 0, previous = 0, after = 0] = near.map((other) => other && match.get(other));
      const around = new Set(near.flatMap((other) => other?.terms ?? [])).difference(new Set(terms));
      Object.assign(signals, {
        asked: near[1] && /[?？]/.test(near[1].row.text) ? previous * leaning : 0,
        before,
        after,
        around: massOf(matches, around) / known,
        sessionBest,
        sessionCoverage,
        question: endsInQuestion(row.text) ? leaning : 0,
        when: Number(asksWhen && TELLS_WHEN.test(row.text)),
      });
    }
  }
}

/** The speaker that the query names first; else the user, whose words are the evidence, unless it asks for the assistant's. */
export function addSpeaker(measured: Measured[], query: Query): void {
  const wanted = ASKS_ASSISTANT.test(query.text) ? 'assistant' : 'user';
  const strength = wanted === 'user' && ASKS_SELF.test(query.text) ? 1.5 : 1;
  const isBetweenPeople = measured.every(({ row }) => row.name);
  for (const { row, signals } of measured) {
    signals.speaker = Number(row.name === query.speakers[0]);
    signals.side = !isBetweenPeople && row.role === wanted ? strength : 0;
  }
}

/** A fact gains from the best match among the facts linked to it. */
export function addLinks(core: Core, measured: Measured[]): void {
  const byId = new Map(measured.map((each) => [each.row.id, each]));
  const links = core.store.all<{ factId: string; otherId: string }>(
    `SELECT * FROM links WHERE factId ${CHOSEN}`,
    JSON.stringify([...byId.keys()]),
  );
  for (const { factId, otherId } of links) {
    const { signals } = byId.get(factId)!;
    const lead = (byId.get(otherId)?.signals.vector ?? 0) - signals.vector;
    signals.link = Math.max(signals.link ?? 0, lead);
  }
}
