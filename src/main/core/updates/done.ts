import { anyOf, flatten, HAN } from '../prose/patterns.ts';
import { splitSentences } from '../prose/sentences.ts';
import { coverage, termsOf } from '../keywords/terms.ts';

/** A clause in which the user reports something as done or called off. */
export interface Report {
  terms: Set<string>;
  /** False where only a past tense speaks for it, which counts when it is the to-do's own verb. */
  isExplicit: boolean;
}

const DONE = anyOf(
  /\b(?:done|finished|completed|fixed|resolved|sorted|handled|shipped|taken care of|took care of|dealt with|wrapped up|is complete)\b/,
  /\b(?:cross|tick|check)(?:ed)? off\b|\b(?:close|cancel|drop|remove) the .{0,60}(?:to-?do|reminder)\b|\b(?:to-?do|reminder).{0,60} (?:is|can be) closed\b/,
  /搞定|完成了|已完成|已经完成|[完好妥掉]了|解决了|已解决|划掉/,
);
const CALLED_OFF = anyOf(
  /\b(?:no (?:longer )?need to|(?:dont|do not) need to .{1,60} any ?more|no longer needed|never ?mind|cancell?ed)\b/,
  /不(?:用|需要|必).{0,30}了$|取消了/,
);
const PAST = anyOf(/\b[a-z]{2,}ed\b/, /已经?|[了过]/);
const NOT_YET = anyOf(
  /\?|\b(?:not|never|no|(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could)nt|yet|almost|nearly|half|halfway|partly|partially|mostly|started|tried|when|once|after|before|if|until|will|ill|should|must|needs?|wants?|wish|to be|get|make sure|remind|please|failed|forgot)\b/,
  /[没未吗]|不[了完好]|差不多|快要?.{0,6}了|一半|如果|[之以]后|等|要|记得|提醒|忘|开始|失败|是不是/,
);
const IRREGULAR: Record<string, string> = {
  bought: 'buy',
  built: 'build',
  did: 'do',
  gave: 'give',
  got: 'get',
  made: 'make',
  met: 'meet',
  paid: 'pay',
  ran: 'run',
  rewrote: 'rewrite',
  sent: 'send',
  sold: 'sell',
  spoke: 'speak',
  told: 'tell',
  took: 'take',
  wrote: 'write',
  written: 'write',
};
const IRREGULAR_VERB = new RegExp(`\\b(?:${Object.keys(IRREGULAR).join('|')})\\b`, 'g');
/** What makes a sentence a to-do or a report, and when it is due, as opposed to what is to be done. */
const FRAMING = new RegExp(
  anyOf(
    /\b(?:to-?do|remind(?:er)?|remember|forget|need|still|should|must|have to|later|already|just|now|yesterday|today|tomorrow|this morning)\b/,
    /\b(?:by|before|on|next) (?:\w+day|week|month)\b|\d{4}-\d\d-\d\d|\d{4}年\d+月\d+日|待办|提醒我?|记得|别忘了?|需要|还要|已经|刚才?|[明今昨]天|下周|之前/,
    DONE,
    /no longer needed|never ?mind|cancell?ed|不用|取消/,
  ),
  'giu',
);
const LEAST_COVERAGE = 0.6;

function toTerms(flat: string): string[] {
  return termsOf(flat.replace(FRAMING, ' '));
}

export function findReports(lines: string[]): Report[] {
  return splitSentences(lines).flatMap(({ text, clauses }) => {
    if (/[?？]\s*$/.test(text) && clauses.length === 1) return [];
    return clauses.map(flatten).flatMap((clause) => {
      const regular = clause.replace(IRREGULAR_VERB, (verb) => IRREGULAR[verb]!);
      const isCalledOff = CALLED_OFF.test(clause) && !clause.includes('?');
      const isExplicit = isCalledOff || DONE.test(clause);
      if (!isExplicit && !PAST.test(clause) && regular === clause) return [];
      return !isCalledOff && NOT_YET.test(clause) ? [] : [{ terms: new Set(toTerms(regular)), isExplicit }];
    });
  });
}

function scoreReport({ terms, isExplicit }: Report, todo: string): number {
  const [task = ''] = flatten(todo)
    .split(/,| (?:because|so that|before|after|until) /)
    .filter((part) => toTerms(part).length > 0);
  const wanted = toTerms(task);
  // An English to-do opens with its verb, which a report may leave out. A Chinese one has it anywhere.
  const [verb = ''] = wanted;
  const things = HAN.test(task) ? wanted : wanted.slice(1);
  const covered = coverage(new Set(wanted), terms);
  const lacksSome = things.some((term) => !terms.has(term));
  // "Renewed the staging certificate" does not close "renew the production certificate".
  if (lacksSome && coverage(terms, new Set(wanted)) < 1) return 0;
  // "Renewed the domain" is short for "renew the example.org domain".
  const namesHead = things.length > 0 && terms.has(things.at(-1)!);
  if (!isExplicit) return terms.has(verb) && (covered >= LEAST_COVERAGE || namesHead) ? covered : 0;
  return covered >= LEAST_COVERAGE || (!lacksSome && things.length > 0) || (terms.size >= 2 && lacksSome)
    ? covered
    : 0;
}

/** The to-dos that the reports close. A report that fits two of them equally closes neither. */
export function findDone<Todo extends { text: string }>(reports: Report[], todos: Todo[]): Todo[] {
  return reports.flatMap((report) => {
    const [best, next] = todos
      .map((todo) => ({ todo, score: scoreReport(report, todo.text) }))
      .sort((a, b) => b.score - a.score);
    return best && best.score > (next?.score ?? 0) ? [best.todo] : [];
  });
}
