import { findProducts, hasRivals } from '../updates/products.ts';
import { withProductSigns } from './choices.ts';
import { anyOf, flatten } from '../prose/patterns.ts';
import { SIGNALS } from '../prose/signals.ts';

const PREAMBLE = anyOf(
  /^(?:(?:i )?changed my mind|change of plans?|new plan|on second thoughts?|correction)$/,
  /^(?:想了[想下]|我改主意了|更正一下)$/,
);

/** Something is reported as changed, or is changed by the user's word. `§` is a well-known product. */
const CHANGES = anyOf(
  /^(?:we|weve|we have|i|ive|i have)(?: (?:just|now|finally|recently))? (?:switched|migrated|moved|relocated|joined|replaced|swapped|upgraded|bumped|raised|lowered|changed|renamed)\b/,
  /^(?:we|weve|we have|i|ive|i have)(?: (?:just|now|finally))? (?:dropped|ditched|removed|retired|quit|left|gave up(?: on)?|got rid of|stopped \w+ing) (?!the |an? |it\b|th\w+ )\S+(?: \S+)?(?:$| (?:and|because|for|last)\b)/,
  /^(?:we|were|i|im)\b.{0,60}\b(?:no longer|any ?more)\b/,
  /^(?:lets|were|we are|well|we will|im) (?:just )?(?:switch|mov|migrat)\w* (?:\S+ ){0,3}to §|^(?:switch|migrate) (?:back )?to §(?:$| everywhere| instead| for good)/,
  /^(?:lets |well |were )?(?:drop|ditch|scrap|no more|replace)\w* §|^§ is (?:out|gone|dead)\b/,
  /^(?:on second thoughts? )?(?:lets |well |please )?(?:use|go with) \S+(?: for \w+)? (?:instead|not §)/,
  /^[^,]{0,60}\b(?:(?:is|are|runs?|uses?|im|were)\b(?: \S+){0,3}|§) (?:§|\S*\d\S*(?: \w+)?) (?:now|these days)$|\b(?:we use|were on|im on) § (?:now|these days)\b/,
  /^[^,]{1,40} now (?:\S+ ){0,3}(?:§|\d)|^[^,]{1,40} (?:got |was |has |have )?(?:moved|pushed|changed|bumped|raised|lowered) to\b/,
  /^(?:change|set|make|bump|raise|lower|increase|reduce|extend) the [^,]{3,40} \d[^,]{0,20}$/,
  /^(?![请帮])[^,]{0,20}(?:改用|换用|[改换调][成为到]|[迁切搬挪][到去]|迁移到|切换到|跳槽|入职|换 ?§)[^,]{0,24}(?:了|吧|§|\d[^,]{0,4})$/,
  /^[^,]{0,16}(?:不再用|弃用|戒了|不用[^,]{0,20}了)|^(?:想了想)?(?:还是|以后)改?用 ?§|^[^,]{0,8}现在[^,]{0,6}(?:§|\d)[^,了]{0,6}$/,
);

/** The change is denied, only tried out, or meant for the matter in hand. */
const NOT_MEANT = anyOf(
  /\b(?:havent|hasnt|didnt|almost|nearly|by (?:accident|mistake)|to (?:reproduce|test|try|see|check|debug)|locally|my local|and (?:it|the \w+) (?:is|still)|here)\b/,
  /^(?:my|his|her|their|a) (?:\w+ )?(?:brother|sister|friend|colleague|company|team)\b/,
  /^(?:别|不要)[改换]|还?没有?[改换迁]|试[试下]|看看|不小心|本地|复现/,
);

/** The first clause of a sentence that is worded as a change of mind. Only the stored facts can tell if it is one. */
export function findChange(clauses: string[]): number | undefined {
  const at = clauses
    .map((clause) => withProductSigns(clause, findProducts(clause)))
    .findIndex((signed, index, all) => {
      const isCorrection = PREAMBLE.test(all[index - 1] ?? '') && /[§\d]/.test(signed);
      const isChoice = /^(?:use|用) ?§/.test(signed) && /^(?:not|不要?用|别用) ?§/.test(all[index + 1] ?? '');
      const isSwitch =
        /^(?:so )?lets (?:go with|use) §/.test(signed) &&
        hasRivals(findProducts(clauses.slice(0, index + 1).join('')));
      return (isCorrection || isChoice || isSwitch || CHANGES.test(signed)) && !SIGNALS.question.test(signed);
    });
  if (at < 0) return undefined;
  const flat = flatten(clauses.slice(0, at + 1).join(''));
  const { unsure, hearsay, fleeting, pointing } = SIGNALS;
  return [NOT_MEANT, unsure, hearsay, fleeting, pointing].some((pattern) => pattern.test(flat))
    ? undefined
    : at;
}
