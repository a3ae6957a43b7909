import { findProducts, hasRivals, type Mention } from '../updates/products.ts';
import { anyOf, flatten } from '../prose/patterns.ts';
import { SIGNALS } from '../prose/signals.ts';
import { withoutFiller } from '../prose/wording.ts';

/** Stands for any well-known product in the patterns below. */
const PRODUCT = '§';

/** The speaker takes a product up for the project. */
const ADOPTS = anyOf(
  /^(?:(?:then|yes|fine),? )?(?:lets|well|we will|were going to|were gonna|were|we are|we|weve|i want to|id like to|im)(?: just| now| all)? (?:us(?:e|ing)|go(?:ing)? with|went with|stick(?:ing)? (?:with|to)|(?:switch|mov|migrat)\w*(?: (?:from|off) §)? to|(?:build|writ|host|deploy|run)\w*(?: it| this| everything)? (?:in|on|to|with)|on) §/,
  /(?:^|, | and )(?:we (?:use|log|test|build|lint|format|bundle|deploy|host|style|write|run)(?: \w+)?(?: with| using| on| in)?|were on) §/,
  /^(?:this|the|our) \w+ is (?:built|written|hosted|deployed) (?:with|in|on) §|^this is an? (?:\w+ ){0,2}§ \w+(?:$|,| on | with )/,
  /^(?:go(?:ing)? with|stick(?:ing)? (?:with|to)) §|^§ it is$/,
  /^(?:(?:the|our|tech) )*stack(?: is|:) §|^技术栈(?:是|用|:) ?§|^§ (?:\w+ ){0,2}(?:front-?end|back-?end|api|ui),? (?:and |with )?§(?: \w+){1,3}$/,
  /^(?:那|就|还是|我们|咱们?|现在|这个?项目)+(?:用的?是?|选|上|部署[在到]) ?§|^(?![把用这那先再])(?:(?![想上倾般别不])[^,§]){2,6}(?:用的?是?|部署在|托管在) ?§/,
  /^(?![把你请帮这那])[^,]{1,16}(?:改用|换用|换成|迁到|迁移到|切到|切换到) ?§ ?了(?:,|$)/,
);
/** One product is set against another. */
const PREFERS = anyOf(
  /^(?:(?:please|always|only|lets|we) )*(?:use |prefer )?(?:\d |two |four )?§(?: for \w+| here| in this \w+| everywhere)?,? (?:(?:and )?not|never|instead of|rather than|over) §/,
  /^(?:(?:dont|do not|never) use|no) §[,;]? (?:use|only) §/,
  /^(?:这个?项目|[^,这那§]{2,4})?只?用 ?§,? ?(?:不要?|别)用? ?§|^(?:不要?|别)用 ?§,? ?用 ?§/,
);

/** The flattened text with a sign in the place of each of its products. */
export function withProductSigns(text: string, products: Mention[]): string {
  const signed = products.reduceRight(
    (rest, { start, end }) => rest.slice(0, start) + PRODUCT + rest.slice(end),
    text,
  );
  return flatten(withoutFiller(signed));
}

/** Whether the speaker takes a product up, or prefers it to another. */
export function choosesProduct(text: string): boolean {
  return choiceSignals(text).some((signal) => signal === 'adopts' || signal === 'prefers');
}

/** What a text does with well-known products, which are too many for the classifier to learn one by one. */
export function choiceSignals(text: string): string[] {
  const products = findProducts(text);
  if (products.length === 0) return [];
  const signed = withProductSigns(text, products);
  const rivals = hasRivals(products);
  const signals = {
    product: true,
    rivals,
    adopts: ADOPTS.test(signed) && ![SIGNALS.hearsay, SIGNALS.question].some((signal) => signal.test(signed)),
    prefers: rivals && PREFERS.test(signed),
  };
  return Object.entries(signals).flatMap(([name, isOn]) => (isOn ? [name] : []));
}
