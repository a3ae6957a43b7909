import { compile, textAfter, textBefore, type Rule } from './rule.ts';

const { raw } = String;

/** A number that is not part of a word, a decimal, a UUID or a path. */
const START = raw`(?<![\w./-])`;
const END = raw`(?![\w-]|\.\d)`;

function digitsOf(text: string): string {
  return text.replace(/\D/g, '');
}

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

function isCardNumber(text: string, match: RegExpExecArray): boolean {
  const digits = digitsOf(text);
  const before = textBefore(match, 24);
  if (/\b(?:card|visa|amex|mastercard)\b|卡号|[行用蓄]卡/i.test(before)) return true;
  if (/(?:id|order|trace|订单号?|单号)\W{0,4}$/i.test(before)) return false;
  return (
    /^(?:3[47]\d{13}|(?:4\d|5[1-5]|2[2-7]|35|6[05])\d{14}|62\d{14,17})$/.test(digits) && passesLuhn(digits)
  );
}

export const NUMBER_RULES: Rule[] = [
  {
    name: 'id number',
    // China's resident id holds a birth date; the second shape is a US social security number.
    pattern: compile([
      START,
      raw`(?:[1-8]\d{5} ?(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01]) ?\d{3}[\dXx]|\d{3}-\d\d-\d{4})`,
      END,
    ]),
  },
  {
    name: 'id number',
    pattern: compile(
      [
        raw`(?:\b(?:ssn|social security|passport|national (?:id|insurance)|driver'?s licen[cs]e|iban)`,
        raw`(?: number| no\.?)?|(?:身份证|护照|社保卡?|驾驶?证)号?码?) ?(?:is|是|为)?[ :：#]{0,3}`,
        raw`(?<secret>[A-Z]{0,2} ?\d[\dA-Z]{1,30}(?:[ -][A-Z]{0,4}\d{1,8}){0,7}[A-Z]?)`,
      ],
      'i',
    ),
    accepts: (number) => digitsOf(number).length >= 6 && !/^\d{4}-\d\d-\d\d$/.test(number),
  },
  {
    name: 'card number',
    pattern: compile([
      START,
      raw`(?:\d{13,19}|\d{4}([ -])\d{4}\1\d{4}\1\d{4}(?:\1\d{3}(?![\d/]))?|\d{4}[ -]\d{6}[ -]\d{5})`,
      END,
    ]),
    accepts: isCardNumber,
  },
];

export const PHONE_RULES: Rule[] = [
  {
    name: 'phone number',
    pattern: compile([
      START,
      raw`(?:(?:\+?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|0\d{2,3}-\d{7,8}`,
      raw`|(?:\+?1[ .-]?)?(?:\([2-9]\d\d\) ?\d{3}[ .-]|[2-9]\d\d([.-])\d{3}\1)\d{4}`,
      raw`|\+[1-9]\d{0,2}(?:[ -]?\(?\d{1,4}\)?){2,5})`,
      END,
    ]),
    accepts: (number, match) =>
      digitsOf(number).length >= 10 && !/^ ?(?:bytes|rows|lines|[mn]s\b|字节)/.test(textAfter(match, 8)),
  },
  {
    name: 'phone number',
    pattern: compile(
      [
        raw`(?:\b(?:(?:tele|cell)?phone|mobile|cell|tel|whatsapp|fax|(?:my|his|her) number|(?:call|text|reach) (?:me|him|her|us))`,
        raw`(?: number)?(?: is| at| on)?|(?:电话|手机|座机)号?码?[是为]?)[ :：]{0,3}`,
        raw`(?<secret>\+?\(?\d{2,12}\)?(?:[ .-]?\d{2,6}){0,4})`,
        END,
      ],
      'i',
    ),
    accepts: (number) => digitsOf(number).length >= 7 && !/^\d{4}-\d\d-\d\d/.test(number),
  },
];

const STREET = raw`Street|St|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Ln|Terrace|Parkway|Pkwy|Crescent`;
/** Also everyday words, so they count only after words that announce an address. */
const LOOSE_STREET = raw`${STREET}|Drive|Dr|Way|Court|Ct|Place|Pl|Square|Close|Circle|Highway|Loop|Row|Broadway`;
const UNIT = raw`(?:\.?,? (?:[Aa]pt|[Aa]partment|[Ss]uite|[Uu]nit|[Ff]lat|#)\.? ?\d{1,5}[A-Za-z]?)?`;
const NAME_CHARACTER = raw`(?:(?![在是到住的往去于至为从])\p{sc=Han})`;

export const ADDRESS_RULES: Rule[] = [
  {
    name: 'address',
    pattern: compile([
      raw`\b\d{1,5}[A-Za-z]? (?:(?:[A-Z][A-Za-z]{0,20}\.?|\d{1,3}(?:st|nd|rd|th)) ){1,4}(?:${STREET}|Drive|Court)\b`,
      UNIT,
    ]),
    accepts: (address) => !/(?:Google|Hard|Flash|Test|Supreme|Wall) \w+$/.test(address),
  },
  {
    name: 'address',
    pattern: compile(
      [
        raw`\b(?:(?:lives?|living|located|office is|we're|i'm) (?:at|on)|address(?: is|:)|(?:moved?|ship|send|deliver|mail)\w{0,3}(?: it)? to) `,
        raw`(?<secret>\d{1,5}[a-z]?,? (?:(?!(?:the|a|per|of|in|on|and|by) )[\w.']{1,20} ){1,4}(?:${LOOSE_STREET})\b${UNIT})`,
      ],
      'i',
    ),
  },
  {
    name: 'address',
    gate: /[\d一二三四五六七八九十] ?[号弄栋幢]/,
    pattern: compile(
      [
        raw`${NAME_CHARACTER}{1,16}(?:(?<![链线思电回网通支旁环条])路|街|大道|巷|胡同) ?[\d一二三四五六七八九十百]{1,5} ?[号弄]院?(?!线|口)`,
        raw`(?:${NAME_CHARACTER}{0,8} ?[\dA-Z-]{1,6} ?(?:号楼|单元|[号栋幢座楼层室])){0,4}(?: ?\d{3,4}(?!\d))?`,
        raw`|${NAME_CHARACTER}{1,16}(?:小区|花园|公寓|家园|苑|新村) ?\d{1,3} ?(?:号楼|[栋幢])`,
        raw`(?: ?\d{1,4} ?(?:单元|[楼层室])){0,3}(?: ?\d{3,4}(?!\d))?`,
      ],
      'u',
    ),
  },
];
