import { findProducts } from '../updates/products.ts';
import { choosesProduct } from './choices.ts';
import { anyOf, countWords, flatten } from '../prose/patterns.ts';
import { MARKS, SIGNALS } from '../prose/signals.ts';
import { withoutFiller } from '../prose/wording.ts';

const ASKS = anyOf(
  /\?$|^(?:how|why|what|whats|which|who|is|are|isnt|arent|does|doesnt|did|didnt|can|could|should|would)\b(?! many times)|^do (?:i|we|you|u|they|people|most)\b/,
  /, (?:is|are|does|did|can|could) (?:the|it|that|this|you|there)\b/,
  /[吗呢]$|(?<![什这那怎多])么$/,
  /^(?!.*(?:不管|无论|不论|都要|知道))[^,]*(?:是哪|几岁|[啥么]区别|是不是|会不会|要不要|为什么|为啥|怎么办)[^,]*$|真的假的$/,
);
const TASK = anyOf(
  /^(?:(?:please|pls|now|just|then|lets) )*(?:address|audit|evaluate|investigate|review|look|see|notice|read|study|consider|compare|describe|explain|summari[sz]e|shorten|rewrite|translate|draw|draft|fix|implement|refactor|rename|move|remove|delete|revert|undo|redo|update|change|create|add|write|make|generate|find|check|verify|try|proceed|continue|finish|resolve|calculate|brainstorm|forget|ignore|disregard|(?:give|show) me) (?!(?:logs?|is|are|was|means|goes|go|lives?|must|ha(?:s|ve)|needs?|runs?)\b)/,
  /^(?:请|你|先|再|顺便)*(?:帮我|帮忙|把|[写加改做看查画列](?:一?下|一?个))|^先[放写存别不]/,
);
/** Verbs that give a standing rule as often as a task. */
const SETS_RULE =
  /^(?:please )?(?:use|keep|run|put|store|name|prefix|treat|avoid|prefer|follow|skip|leave|assume|spell|cite|quit|stop|cut|drop)\b/;
/** What the user just did, saw or finished. */
const REPORT = anyOf(
  /^i (?:just )?(?:ran|tried|clicked|tested|pushed|opened|installed|added|reset|restarted|cleared|pulled|meant|got|see|dont see|dont know|dont understand)\b/,
  /\b(?:is|are|was|were|been)(?: now| all| finally)? (?:done|finished|fixed|complete|completed|merged|shipped|sorted|working)(?: now)?$/,
  /^我(?:刚|试了|跑了|点了)|(?:[做写改修弄加][完好]|搞定|完成)了$/,
);
/** A place in the work in hand, which will have moved by tomorrow. */
const PLACE_IN_TASK = anyOf(
  /\w\.[a-z]{1,4}:\d{1,3}\b|\b(?:lines?|phase|step|item|observation) #?\d|(?:^| )#\d{1,2}\b/,
  /第 ?\d+ ?行/,
);
const FOR_GOOD = anyOf(
  /\b(?:always|never|ever|from (?:now|here) on|going forward|in (?:the )?future|whenever|every time|by default|as a rule|in (?:this|every|any|all my) (?:repo|project|codebase)s?|everywhere(?! else)|standing|(?:every|any)thing you)\b/,
  /以后|今后|往后|一律|统一|永远|每次|都/,
);

/** Whether a passage is, by its form alone, a question, a task, a report or a passing thought. */
export function isOneOff(text: string): boolean {
  const flat = flatten(withoutFiller(text));
  if (ASKS.test(flat) || SIGNALS.undecided.test(flat) || PLACE_IN_TASK.test(flat)) return true;
  if (FOR_GOOD.test(flat) || choosesProduct(text)) return false;
  const isOrder = TASK.test(flat) || (SIGNALS.order.test(flat) && !SETS_RULE.test(flat));
  return isOrder || REPORT.test(flat) || SIGNALS.fleeting.test(flat);
}

const STEERS = anyOf(
  /^(?:\w+,? ){0,2}lets\b|^(?:\w+, )?(?:(?:we |i )?(?:dont )?(?:need|want)|we can|i (?:mean|suggested)|for \S*\d|instead|just|heres)\b|\b(?:wed (?:also )?like|i mean)\b/,
  /^(?:我们?)?(?:想要|需要|不需要|没必要)|我是说|我的意思/,
);
const LONG_SENTENCE = 30;
const ANSWERS =
  /^(?:no|nah|nope|yes|yep|yup|yeah|y|k|uh+|hm+|wrong)\b(?:[,.…]| \w+[,.…])|^(?:不对|不是|嗯)[，,]/i;
const CHOOSES = /^lets (?:use|go with|stick with|switch to) .* (?:because|since)\b/;

/** How many signs there are that a sentence answers the last reply or steers the task in hand. Each makes a fact rarer. */
export function countTaskSigns(sentence: string): number {
  const flat = flatten(withoutFiller(sentence));
  if (SIGNALS.lasting.test(flat) || SIGNALS.self.test(flat) || CHOOSES.test(flat) || choosesProduct(sentence))
    return 0;
  const signs = [
    STEERS.test(flat),
    countWords(flat) > LONG_SENTENCE,
    SIGNALS.hearsay.test(flat),
    ANSWERS.test(sentence) || SIGNALS.verdict.test(flat),
    [SIGNALS.pronoun, SIGNALS.fleeting, SIGNALS.undecided].some((signal) => signal.test(flat)),
    MARKS.shouting.test(sentence) || MARKS.trailing.test(sentence),
    MARKS.identifier.test(sentence) && !SIGNALS.standing.test(flat) && findProducts(sentence).length === 0,
  ];
  return signs.filter(Boolean).length;
}
