import { compile, type Rule, textBefore } from './rule.ts';

const { raw } = String;

/** Keys that their issuer marks with a prefix or a fixed shape. */
const ISSUED_KEYS = [
  raw`(?:sk|ak|pk)-[\w.-]{15,}[\w-]`, // OpenAI, Anthropic, DeepSeek, Moonshot, DashScope, SiliconFlow
  raw`[sr]k_\w{16,}|whsec_\w{16,}`, // Stripe
  raw`gh[pousr]_\w{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt|ptt)-[\w-]{16,}`,
  raw`xox[a-z]-[\w-]{10,}|xapp-[\w-]{10,}`, // Slack
  raw`(?:AKIA|ASIA)[A-Z0-9]{16}`, // AWS
  raw`AIza[\w-]{30,}|ya29\.[\w.-]{19,}[\w-]|GOCSPX-[\w-]{20,}`, // Google
  raw`(?:hf|gsk|npm|r8|shpat|shpss|dop_v1|lin_api|ntn|secret|sbp|sb_secret|nfp|lsv2_pt|pcsk|jina|fw|vc[pk]|napi)_[A-Za-z0-9]{20}\w*`,
  raw`(?:xai|pplx|tvly|nvapi|pypi|dckr_pat|sntrys|glsa|figd|tskey|csk|xkeysib|PMAK|pscale_pw|tgp_v1)[-_][\w-]{24,}`,
  raw`SG\.[\w-]{16,32}\.[\w-]{16,}|hvs\.[\w-]{24,}|dapi[0-9a-f]{32}|AGE-SECRET-KEY-\w{50,}`,
  raw`ATATT3[\w=-]{40,}|dp\.(?:st|pt|sa)\.[\w.]{40,}|sq0(?:atp|csp)-[\w-]{22,}|pat-(?:na|eu)\d-[0-9a-f-]{36}`,
  raw`ABSK[\w+/]{60,}=*|ops_eyJ[\w-]{40,}|1//0[\w-]{40,}|AQ\.Ab8[\w-]{30,}|\w{3}\dQ~[\w~.-]{31,34}`,
  raw`[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,38}(?![\w-])(?<=\d\S{0,70})|re_[A-Za-z0-9]{8,9}_[A-Za-z0-9]{24}(?!\w)`, // Discord, Resend
  raw`\d{8,10}:AA[\w-]{30,}`, // Telegram
  raw`LTAI\w{12,}|AKID\w{13,}|AKLT[\w-]{20,}`, // Alibaba Cloud, Tencent Cloud, Volcengine
  raw`bce-v3/ALTAK-[\w/-]{20,}|[0-9a-f]{32}\.[A-Za-z0-9]{16}(?!\w)|SEC[0-9a-f]{64}`, // Baidu, Zhipu, DingTalk
];

/** `sk-learn-compatible-wrapper` and `pk-orders-by-customer` are names, not keys. */
const WORDS_ONLY = /^[a-z]{2,12}(?:[-_.](?:[a-z]{1,14}\d{0,2}|20\d\d)){2,}$/;

const NAMES_A_ROW = /(?:cache|primary|foreign|partition|sort|idempotency|public|object|gpg|缓存)[ _-]?$/i;

const WEBHOOKS = [
  raw`hooks\.slack\.com/(?:services|workflows|triggers)/`,
  raw`discord(?:app)?\.com/api/webhooks/`,
  raw`/open-apis/bot/v2/hook/`,
  raw`/cgi-bin/webhook/send\?key=`,
];

function looksRandom(text: string): boolean {
  const switches = text.match(/[a-z][A-Z0-9]|[A-Z]\d|\d[A-Za-z]/g)?.length ?? 0;
  return switches >= text.length / 6 && /[a-z]/.test(text) && /[A-Z]/.test(text) && /\d/.test(text);
}

export const KEY_RULES: Rule[] = [
  {
    name: 'private',
    // An unclosed tag hides the rest of the text.
    pattern: /<private>[^]*?(?:<\/private>|$)/gi,
  },
  {
    name: 'private key',
    pattern: compile([
      raw`-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----`,
      raw`(?:(?:(?!-----)[^]){0,12000}-----END [A-Z0-9 ]{0,40}-----`,
      raw`|(?:[\s\\]{1,20}[\w+/=]{16,}){1,200})`,
    ]),
  },
  {
    name: 'api key',
    pattern: compile([raw`(?<![A-Za-z0-9])(?:${ISSUED_KEYS.join('|')})`]),
    accepts: (key) => !WORDS_ONLY.test(key),
  },
  { name: 'token', pattern: /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g },
  {
    name: 'token',
    pattern: compile(
      [
        raw`(?:\bBearer {1,4}|Authorization["']?: ?["']?(?:(?:Basic|Token|Api-?Key|Key|Bot) {1,4}|(?=[\w-]{20})))`,
        raw`(?<secret>[\w.~+/-]{7,}[\w/]=*)`,
      ],
      'i',
    ),
    accepts: (token) => /\d|=$|[a-z][A-Z].*[a-z][A-Z].*[a-z][A-Z]/.test(token.slice(0, 80)),
  },
  { name: 'token', pattern: compile([raw`(?:${WEBHOOKS.join('|')})(?<secret>[\w/-]{16,})`]) },
  {
    name: 'token',
    pattern: compile([raw`(?:[?&](?:sig|signature|key|x-amz-signature)=)(?<secret>[\w%+/=-]{20,})`], 'i'),
  },
  {
    name: 'token',
    // A token as the user of a URL, a session cookie, and Docker's and Redis's "auth".
    pattern: compile(
      [
        raw`(?:://(?=\w{32,200}@)|(?:session_?id|sessid|\.sid|_session)=|(?:"auth": ?"|_auth=))`,
        raw`(?<secret>[\w%+/.-]{20,}=*)`,
      ],
      'i',
    ),
    accepts: (token) => looksRandom(token) || /^[0-9a-z]{26,}$/i.test(token),
  },
  {
    name: 'api key',
    // Hashes are hexadecimal too, so this needs a word for a secret right before it.
    pattern: compile(
      [
        raw`(?:(?:api|access|secret|private)[ _-]?key|(?<![a-z])(?:key|token|secret|sk)|密钥|秘钥|私钥|令牌)`,
        raw`(?: is |[ :：是为"'\x60]{1,4})(?<secret>(?:0x)?[0-9a-f]{32,128})(?![\w-])`,
      ],
      'i',
    ),
    accepts: (_hex, match) => !NAMES_A_ROW.test(textBefore(match, 14)),
  },
  {
    name: 'private key',
    pattern: compile(
      [
        raw`(?:(?:seed|recovery) phrase|mnemonic|助记词)(?: is|[:：=是为]) ?"?(?<secret>[a-z]{3,8}(?: [a-z]{3,8}){11,23})`,
      ],
      'i',
    ),
    accepts: (words) => !/\b(?:the|and|that|with|for)\b/.test(words),
  },
  {
    name: 'api key',
    // An issuer that is not listed above: a long random string soon after a word for a key.
    pattern: compile(
      [
        raw`(?:(?<![a-z])(?:key|token|secret|credential|ak/sk)s?(?![a-z])|密钥|秘钥|令牌)`,
        raw`[^\n]{0,30}?(?<![\w+/.-])(?<secret>[\w+/-]{24,}=*)`,
      ],
      'i',
    ),
    accepts: looksRandom,
  },
];
