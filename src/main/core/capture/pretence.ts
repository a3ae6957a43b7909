import { anyOf } from '../prose/patterns.ts';

/** Make-believe: what follows in the turn is not about the user. */
export const PRETENCE: RegExp = anyOf(
  /^(?:\w+,? ){0,2}(?:pretend|imagine|suppose|hypothetically|lets (?:say|pretend|imagine|assume|role-? ?play)|role-? ?play)\b|\b(?:ill|i will) play\b|\bin this (?:story|scenario|role-? ?play)\b/,
  /^(?:我们|咱们|现在|请|来玩?|你来?)*(?:假设|假如|假装|想象一下|比方说|就当|扮演|角色扮演)|我(?:来|扮)?演/,
);

/** A role-play goes on over later turns, until it is called off. */
export const PLAY_STARTS: RegExp = anyOf(
  /\b(?:lets|we|to) role-? ?play\b|^role-? ?play\b|\bpretend (?:that )?(?:i|im|we|were|you|youre)\b/,
  /角色扮演|[你我]来?扮演|假装[你我]/,
);
export const PLAY_ENDS: RegExp = anyOf(
  /\b(?:out of character|ooc|(?:end|stop|enough) (?:of )?(?:the )?(?:role-? ?play\w*|pretending))\b/,
  /(?:退出|结束|停止)(?:角色|扮演)|不演了/,
);

/** Takes back what the user said last. */
export const RETRACTION: RegExp = anyOf(
  /^(?:(?:oh|wait|no|actually|sorry),? )*(?:scratch that|(?:ignore|disregard|forget) (?:that|what i (?:just )?said|my last message)(?:$|[,.])|(?:i was )?just kidding|wrong (?:chat|window|project))/,
  /^(?:算了|哦|不对|等等|刚才那句|上一条|,)*(?:当我没说|开玩笑的|发错(?:了|窗口|地方))/,
);

/** Takes back what the user once said on a topic, which it captures. */
export const WITHDRAWAL: RegExp = anyOf(
  /^(?:\w+,? ){0,2}(?<!(?:dont|not|never|you|i) )(?:forget|ignore|disregard|scratch) (?:what|everything|anything) i (?:said|told you|mentioned)(?: earlier| before)? (?:about|on|regarding) (.{2,60}?)(?: earlier| before)?(?:$|[,;:.] | - )/,
  /^(?:算了,?)?请?(?:忘掉|忘了|忘记|忽略)我?(?:之前|以前|刚才)?说过?的?(?:关于)?([^,。]{2,30}?)(?:的[事话])?吧?(?:$|[,。])/,
  /^(?:算了,?)?把?我?(?:之前|以前|刚才)?说过?的(?:关于)?([^,。]{2,30}?)(?:的[事话]?)?就?(?:不算了?|作废|忘[了掉])吧?(?:$|[,。])/,
);
