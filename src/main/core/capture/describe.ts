import type { Kind, Scope } from '../../../shared/api/facts.ts';
import type { Draft } from '../facts/save.ts';
import { findProducts } from '../updates/products.ts';
import { passageFeatures, turnFeatures } from './features.ts';
import { keyOf, tagsOf } from './labels.ts';
import { logitOf, toProbability } from './linear.ts';
import { anyOf, flatten } from '../prose/patterns.ts';
import { SIGNALS } from '../prose/signals.ts';
import type { Heads, Weights } from './weights.ts';

/** A wrong global fact reaches every project, so a doubtful one is reviewed or stays where it was said. */
export const SURELY_GLOBAL = 0.75;

const HERE = anyOf(
  /\b(?:this|our) (?:repo|repository|project|codebase|app|service)\b/,
  /(?:这个?|本|我们的?)(?:项目|仓库)/,
);
const EVERYWHERE = anyOf(
  /\b(?:(?:in|on|for|across) (?:all|any|every)|(?:all|any)(?: of)? my|whichever|across) (?:projects?|repos?)\b/,
  /(?:所有|任何|每个|哪个|什么)的?(?:项目|仓库)/,
);
/** These, like the choice of a product, differ from one repository to the next, unless the user speaks of their own habit. */
const REPOSITORY_MATTER = anyOf(
  /\b(?:commits?|branch(?:es)?|prs?|tests?|lint\w*|indent\w*)\b/,
  /提交|分支|单测|注释|缩进|命名/,
);
export const ABOUT_SELF: RegExp = anyOf(/\b(?:i|im|my|me)\b/, /我(?!们)/);
const PERSONAL: Kind[] = ['profile', 'preference', 'todo'];

/** Words that name the scope come before the classifier. `least` is the probability from which a fact is global. */
export function chooseScope(flat: string, global: number, least: number): { scope: Scope; isSure: boolean } {
  if (HERE.test(flat) || SIGNALS.founding.test(flat)) return { scope: 'project', isSure: true };
  if (EVERYWHERE.test(flat) || SIGNALS.trait.test(flat)) return { scope: 'global', isSure: true };
  const isOfRepository =
    REPOSITORY_MATTER.test(flat) || findProducts(flat).some(({ family }) => !family.mixes);
  if (isOfRepository && !ABOUT_SELF.test(flat)) return { scope: 'project', isSure: true };
  return global < least
    ? { scope: 'project', isSure: true }
    : { scope: 'global', isSure: global >= SURELY_GLOBAL };
}

export function chooseKind(
  scope: Scope,
  heads: Heads,
  features: string[],
  vector?: Float32Array,
  isChange = false,
): Kind {
  const score = (kind: Kind): number => logitOf(heads.kinds[kind], features, vector);
  const kinds = scope === 'global' ? PERSONAL : (Object.keys(heads.kinds) as Kind[]);
  return kinds
    .filter((kind) => !isChange || (kind !== 'todo' && kind !== 'pitfall'))
    .reduce((best, kind) => (score(kind) > score(best) ? kind : best));
}

/** Labels for a sentence that is known to be a fact, such as a line of an imported file. It needs no model. */
export function describeFact(
  text: string,
  { words }: Weights,
): Pick<Draft, 'key' | 'tags'> & { kind: Kind; scope: Scope } {
  const features = [...passageFeatures('', text, ''), ...turnFeatures([text])];
  const { scope } = chooseScope(flatten(text), toProbability(logitOf(words.global, features)), SURELY_GLOBAL);
  return { scope, kind: chooseKind(scope, words, features), key: keyOf(text), tags: tagsOf(text) };
}
