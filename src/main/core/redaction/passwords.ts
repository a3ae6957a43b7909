import { compile, textAfter, textBefore, type Rule } from './rule.ts';

const { raw } = String;

const PASSWORD = raw`pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd|pw|pass)|密码|密碼|口令`;
const KEY = [
  raw`(?:api|access|secret|private|auth|app|signing|encryption|license|master|account|admin|service)[ _-]?key(?:_base)?`,
  raw`(?<=_)key|secret(?:[_-]?id)?|token|credentials?|密钥|秘钥|私钥|令牌|授权码`,
].join('|');

/** A quoted string, or printable ASCII up to a space, without the punctuation that ends a sentence. */
const VALUE = [
  raw`(?<open>["'\x60“‘「])?(?<secret>(?<=["'\x60“‘「])[^"'\x60”’」\n]{1,4000}(?=["'\x60”’」])`,
  raw`|(?!\[redacted)[!#-&(-_a-~]{1,4000}(?<![.,;:)\]}?]))`,
].join('');

/** Stands for a secret without being one: a variable, a call, a path or a blank to fill in. */
const REFERENCE = new RegExp(
  [
    raw`^(?:\$\{|\$\(|\$[A-Za-z_]+$|[A-Z]:\\|[{<[(=>]|%\w+%|%s$|~?\.{0,2}/[\w./-]+$|\w+://|[*x.•-]{3,}$)`,
    raw`^your[_-]|^my[_-]\D*$|^my-|^(?:process|os|env|config|settings|self|this|req|args|opts|options)\.`,
    raw`^[A-Za-z_][\w.:?]*[([<]|^[A-Za-z_]+(?:\??\.[A-Za-z_]+)+!?$`,
  ].join('|'),
);
const VARIABLE = /^[a-z_]*(?:pass(?:word|wd)?|pwd|token|secret|key|hash)[a-z_]*$/i;

/** What people say about a password, as opposed to the password. */
const DESCRIPTION = new RegExp(
  [
    raw`^(?:[a-z]{2,}(?:ed|ing|ly|able|ible|less)|a|an|the|in|on|at|to|of|for|by|from|with|and|or|not|no|yes|now|too|`,
    raw`so|very|still|also|just|never|always|only|my|your|our|their|his|her|its|it|this|that|these|what|where|when|`,
    raw`is|are|be|must|should|can|will|same|different|wrong|right|correct|incorrect|invalid|valid|empty|blank|null|`,
    raw`none|nil|undefined|true|false|string|str|text|varchar|char|bytes|int|number|bool|boolean|any|unknown|optional|`,
    raw`weak|strong|short|long|good|bad|fine|ok|okay|safe|secure|insecure|set|unset|reset|sent|kept|shown|hidden|lost|`,
    raw`forgotten|gone|here|there|below|above|new|old|mandatory|necessary|important|sensitive|case-sensitive|random|`,
    raw`plain|plaintext|present|default|enough|something|broken|up|down|out|over|under|done|public|private|unique|`,
    raw`bcrypt|scrypt|argon2\w*|pbkdf2|md5|sha-?\d+|base64|aes-?\d*(?:-?[a-z]{3})?|[rhe]s(?:256|512)|rsa-?\d*|minimum|maximum|sm[234]|utf-?8|1password|bitwarden|vault|\d{1,3}\+?|\d+-\d+)$`,
  ].join(''),
  'i',
);

function isLiteral(value: string): boolean {
  return !REFERENCE.test(value) && !DESCRIPTION.test(value);
}

function isPlainWord(value: string): boolean {
  return /^[A-Za-z][a-z]*(?:-[a-z]+)?$/.test(value);
}

/** `NAME=value` in an env file, a URL or a command line, where a bare word is a value and not a variable. */
function isSetting(match: RegExpExecArray): boolean {
  return (
    /^[A-Z_]+=/.test(match[0]) ||
    (/(?:--|[?&;.])[\w-]*$/.test(textBefore(match, 20)) && match[0].includes('='))
  );
}

function isPassword(value: string, match: RegExpExecArray): boolean {
  if (value.length < 3 || !isLiteral(value)) return false;
  if (match.groups?.open) return !/^(?:enter|please|password |请)|密码/i.test(value);
  if (VARIABLE.test(value)) return /^[A-Z_]+=/.test(match[0]) && !value.includes('_');
  if (/^pass\b/.test(match[0]) && !/[_-]$/.test(textBefore(match, 1))) return hasMixedCharacters(value);
  if (!isPlainWord(value) || isSetting(match)) return true;
  // A plain word is a password where the clause ends with it, and prose where more words follow.
  return !/^ (?!and |but |so |for |on |if |btw|please|#)[a-z\p{sc=Han}]/iu.test(textAfter(match, 8));
}

function hasMixedCharacters(value: string): boolean {
  return value.length >= 6 && /[a-z]/i.test(value) && /\d|[!@#$%^&*][a-z]/i.test(value) && isLiteral(value);
}

/** "token" is as often a unit of text or a coin, and is followed by a count or a name. */
const OF_A_TOKEN = /^\d{1,6}000$|^[a-z]\w?\d+k_base$|^ERC-?\d+/;

function isKey(value: string, match: RegExpExecArray): boolean {
  if (!isLiteral(value) || /\s|\P{ASCII}/u.test(value)) return false;
  if (match[0].startsWith('token') && OF_A_TOKEN.test(value)) return false;
  // CACHE_KEY and partition_key name things; only a long, mixed value is taken for a secret there.
  if (/^key/i.test(match[0])) return value.length >= 16 && /^[\w+/=-]+$/.test(value) && /\d\D+\d/.test(value);
  if (/^[A-Z_]+=/.test(match[0])) return value.length >= 6 && !/^[A-Z_]+$/.test(value);
  if (VARIABLE.test(value)) return Boolean(match.groups?.open) && /^secret/i.test(match[0]);
  return (
    value.length >= 8 && (/\d/.test(value) || Boolean(match.groups?.open) || /^[a-z]{20,}$/i.test(value))
  );
}

/** What stands between a name and its value, in code ("=", ":") and in prose ("for the VPN is", "改成了"). */
const JOINER = [
  raw`(?:["'*\x60\]]{0,2}[ \t]{0,8}(?::=|=>|[=:：＝])\*{0,2}`,
  raw`|(?: (?:for|to|of|on|at)(?: [\w.@'-]{1,40}){1,5}?)?(?: (?:is|was|will be|should be)(?: now| still| just)?`,
  raw`(?: (?:set|changed|reset) to)?|'s| to)(?: |:)`,
  raw`| ?(?:现在|还|都|就|也|已经?|统一|默认){0,2}(?:是|为|(?:改|换|设|设置|重置)(?:成|为)了?)[:：]?`,
  raw`)[ \t]{0,8}`,
].join('');

/** Looser ways to give a value, which count only when the value itself looks like a secret. */
const FRAME = [
  raw`(?:>|\(["']|["'], ?["']|\\["']: ?\\["']|: ?str(?:ing)? ?= ?["']`,
  raw`|["']?,?\s{0,12}["']?value["']? ?[:=] ?["']?`,
  raw`| ?\| ?| - |[:：] ?\n ?| \([\w ]{1,20}\):? | for(?: [\w.@-]{1,40}){1,3}: `,
  raw`|[我就还都也已经]{0,3}(?:[用设]的是|[改换设][成为]了?|用|是|为)?[:：]? ?(?:【|[\w.@-]{1,30} ?/ ?)?)`,
  raw`(?<secret>[!#-&*-;=?-Z^_a-z~]{6,200})(?<![.,;:?])(?![(\w])`,
].join('');

/** Letters and digits, and not a name such as `user_v2` or an address. */
function looksChosen(value: string): boolean {
  return hasMixedCharacters(value) && !/^[a-z]+(?:[_.-][a-z\d]+)+$|@.+\.[a-z]+$|[=:/]/i.test(value);
}

export const PASSWORD_RULES: Rule[] = [
  {
    name: 'password',
    // Digits and then a slash are a port and a path.
    pattern: compile([
      raw`://[^\s:/@]{0,100}:(?<secret>[^\s/]{1,200}|(?!\d+/)[^\s/@]{1,100}/[^\s/@]{1,100})@(?=[\w[])`,
    ]),
    accepts: (value) => !/^(?:\$[{A-Z]|[{<*])/.test(value),
  },
  {
    name: 'password',
    pattern: compile([raw`\w:(?<secret>[^\s:/]{1,200})@tcp\(`]),
    gate: /@tcp\(/,
    accepts: (value) => !/^(?:\$[{A-Z]|[{<*])/.test(value),
  },
  {
    name: 'password',
    pattern: compile([`(?:${PASSWORD})`, JOINER, VALUE], 'i'),
    accepts: (value, match) =>
      isPassword(value, match) && (!/^\w+ to \S+$/.test(match[0]) || !isPlainWord(value)),
  },
  {
    name: 'password',
    // With nothing between: "log in with password Tr0ub4dor", "密码abc123", "--password s3cret".
    pattern: compile(
      [raw`(?:password|passwd|passcode|\bpwd|\bpw|密码|密碼|口令|identified by) ?`, VALUE],
      'i',
    ),
    accepts: (value, match) =>
      /^[A-Za-z0-9]/.test(value) &&
      !/^[a-z]+$/i.test(match[0].slice(-value.length - 1, -value.length || undefined)) &&
      (hasMixedCharacters(value) || /^\d{6,}$/.test(value) || /^identified by '/i.test(match[0])),
  },
  {
    name: 'password',
    pattern: compile(
      [raw`(?:pass(?:word|wd|phrase)|\bpwd|密码|密碼|口令|\blogin(?= ?is [\w.@-]+ ?/) is)(?![a-z\d])`, FRAME],
      'i',
    ),
    accepts: looksChosen,
  },
  {
    name: 'password',
    pattern: compile([raw`(?<![!-~])(?<secret>[!-~]{6,60}) is (?:my|the|our) (?:\w{1,12} )?password(?! \w)`]),
    gate: / password/,
    accepts: looksChosen,
  },
  {
    name: 'password',
    pattern: compile(
      [raw`pass(?:word|phrase)(?: is|:) (?<secret>[a-z]{3,12}(?: [a-z]{3,12}){2,7})(?= ?(?:[.,\n]|$))`],
      'i',
    ),
    accepts: (phrase) => phrase.split(' ').every((word) => !DESCRIPTION.test(word)),
  },
  {
    name: 'password',
    pattern: compile([
      raw`(?:\bmysql\w{0,5} [^\n]{0,100}?(?<= )-p|\bsshpass -p ?|\bredis-cli [^\n]{0,100}?(?<= )-a `,
      raw`|\bcurl [^\n]{0,200}?(?<= )(?:-u|--user) ["']?[\w.@-]{1,60}:|\brequirepass `,
      raw`|\bdocker login [^\n]{0,100}?(?<= )-p |\becho (?=\S{1,100} ?\| ?sudo -S)|ConvertTo-SecureString (?=["'])`,
      raw`|\b(?:ENCRYPTED|WITH|LOGIN) PASSWORD (?=')|授权码 ?(?=[a-z]{16}))`,
      VALUE,
    ]),
    accepts: (value) => !REFERENCE.test(value),
  },
  {
    name: 'password',
    pattern: compile(
      [
        raw`(?:\b(?:pin|cvv|cvc)(?: code| number|码)?|验证码) ?(?:is|[:=：是为])? ?(?<secret>\d{3,8})(?![\d.]\d)`,
      ],
      'i',
    ),
    accepts: (digits, match) => /^cv/i.test(match[0]) || (digits.length >= 4 && !/^pin \d/.test(match[0])),
  },
  { name: 'api key', pattern: compile([`(?:${KEY})`, JOINER, VALUE], 'i'), accepts: isKey },
  {
    name: 'api key',
    pattern: compile([raw`(?:(?:api|access|secret)[ _-]?key|secret|token)(?![a-z\d])`, FRAME], 'i'),
    accepts: (value) => value.length >= 20 && /\d\D+\d\D+\d/.test(value) && looksChosen(value),
  },
];
