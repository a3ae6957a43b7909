import { anyOf } from './patterns.ts';

const FILLER = anyOf(
  /^(?:ok(?:ay)?|oh|ah|ugh|hmm+|um+|hey|so|and|but|also|anyway|actually|btw|fyi|psa|til|by the way|alright|yeah|yep|thanks|dude|damn it|ffs|omg|lol|oh right)(?=[\s,.:!])/,
  /^(?:no|yes|hi|hello|well|right|look|wait|sorry|great|good|cool|seriously|again)\s?[,.:!]/,
  /^(?:哦对了|对了|另外|还有(?![一二两三几\d])|不过|顺便说一?[下句]|话说|哎呀?|唉|哦|噢|嗯+|卧槽|我靠|(?:好的?|行|那个|对|你好|算了)(?=[，,。！]))/,
);

/** Words that ask for a statement to be kept, or introduce it. They are no part of it. */
const LEAD_IN = anyOf(
  /^(?:please |i want you to |(?:can|could) you (?:please )?)?(?:remember|memori[sz]e|keep in mind|bear in mind|be aware|(?:dont|don['’]t|do not) forget)(?: this(?=:)| that\b| to(?= always| never))?(?! to\b)(?=[\s,:])/,
  /^(?:(?:please )?note that|heads up|just so you know|for (?:context|the record|future reference)|turns out|learned the hard way that|forgot to say|on second thoughts?|one more thing|worth knowing|note to self|how many times|remind me to|(?:i |we )?(?:need to|must|have to) remember to|(?:dont|don['’]t) let me forget to)\b/,
  /^(?:i |we )?(?:just )?(?:lost|wasted|burned|spent) [^:,.]{1,40} this(?: one)?:/,
  /^(?:note|important|reminder|update|correction|gotcha|to-?do|context|new plan|change of plans?)\s?[:,]/,
  /^(?:请你?|你要?|帮我|给我|麻烦你?|一定要?)?(?:记住|牢记|记一下|记下来|别忘了)(?:一点|一件事|[哈啊哦])?|^(?:跟你|提前)?(?:说一声|说一下|提醒一?下|补充一?下|备注一下|划重点|踩了?个坑|踩坑了(?=[：:，,])|有个坑|背景是|结论就?是|(?:记得)?提醒我|别让我忘了)|^(?:注意|重要|待办|更正一下)[：:，,]/,
);

const TONE = anyOf(
  /[\s,]{1,9}(?:btw|fyi|lol|haha|lmao|tbh|pls|please|thanks|thank you|ffs|damn it|(?:ok|okay|got it)(?=\?)|if that (?:helps|matters)|by the way)[.!?]*$/,
  /[，,\s]{0,9}(?:哈{2,20}|谢谢|记住了?|知道了吗|[哈啊呀啦哦嘛])[。！？~]*$/,
  /\s?\p{Extended_Pictographic}\ufe0f?$/u,
);
const SWEARING = /\b(?:fucking|freaking|goddamn|bloody) |他妈的|特么的?/gi;
const EDGE_MARKS = /^[\s,.:;!，。：；！、–—-]+(?![\w/-])|^[\s,:;，。：；！、]+/;
const LOOSE_END = /(?:[\s,:;!?，：；！？、…~–—]|\.{2,}|\s-+){1,20}$/;
/** Only these are capitalised: any other first word may be a name whose case matters. */
const PLAIN_OPENER =
  /^(?:i|im|ive|we|our|my|the|this|a|an|all|any|every|no|never|always|dont|don|do|use|in|for|from|if|when|there|please|stop|let|lets)(?=[\s'’])/;

function strip(text: string, ...patterns: RegExp[]): string {
  const next = patterns.reduce((rest, pattern) => rest.replace(pattern, '').replace(EDGE_MARKS, ''), text);
  return next === text ? text : strip(next, ...patterns);
}

export function withoutFiller(text: string): string {
  return strip(text.trim(), FILLER);
}

/** The user's own words without what leads up to them and without tone. */
export function wordStatement(text: string): string {
  const said = strip(
    text.replaceAll('**', '').replace(SWEARING, '').trim(),
    FILLER,
    LEAD_IN,
    TONE,
    LOOSE_END,
  );
  return said.replace(PLAIN_OPENER, (word) => word[0]!.toUpperCase() + word.slice(1));
}
