import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findPatternFault, isHollow, redact } from './redact.ts';

const RULES = { phones: true, addresses: true, patterns: [] };
const RANDOM = 'q7Lm2Xv9Tb4Rk8Zc1Nw6Hy3Jd5Fs0GpAe2Ui';
const HEX = '9f8e7d6c5b4a39281706f5e4d3c2b1a0';

// Each case is the text around a secret, the secret, and the rule expected to fire.
const SECRETS = [
  ['use % for now', `sk-${RANDOM}`, 'api key'],
  ['密钥用%就行', `sk-proj-${RANDOM}`, 'api key'],
  ['secretlint-disable %', `ghp_${RANDOM}`, 'api key'],
  ['aws %.', `AKIA${'Q7LM2XV9TB4RK8ZC'}`, 'api key'],
  ['阿里云的%别外传', `LTAI${RANDOM.slice(0, 20)}`, 'api key'],
  ['腾讯云%', `AKID${RANDOM}`, 'api key'],
  ['智谱 %', `${'0a1b'.repeat(8)}.${RANDOM.slice(0, 16)}`, 'api key'],
  ['the mailer key, from Sam: %', RANDOM, 'api key'],
  ['AWS_SECRET_ACCESS_KEY=%\r\nPORT=3000', `${RANDOM}/+a`, 'api key'],
  ['JWT_SECRET=%', 'keyboardcat', 'api key'],
  ['{"apiKey": "%"}', 'f00dfeed1234', 'api key'],
  ['my api key is %.', '9f8e7d6c5b4a39281706f5e4d3c2b1a0', 'api key'],
  ['令牌是%，别丢', 'a81b72c63d54', 'api key'],
  ['cookie %', `eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}`, 'token'],
  ['curl -H "Authorization: Bearer %"', 'abc123def456', 'token'],
  ['https://open.feishu.cn/open-apis/bot/v2/hook/%', RANDOM, 'token'],
  ['postgres://app:%@db.internal:5432/shop', 'p@ss!word', 'password'],
  ['redis://:%@cache:6379', 'letmein', 'password'],
  ['DB_PASSWORD=%\nDB_PORT=5432', 'postgres', 'password'],
  ['db:\n  password: %\n  port: 1', 'swordfish', 'password'],
  ['password = "%"', 'two words', 'password'],
  ['My password is %.', 'hunter2', 'password'],
  ['the password is %', 'swordfish', 'password'],
  ['The password for the staging db is % and the user is app', 'Tr0ub4dor&3', 'password'],
  ['I changed the wifi password to % yesterday', 'Blue-Heron-42', 'password'],
  ['log in as admin with password %, then retry', 'Adm1n!234', 'password'],
  ['my passphrase is %.', 'purple horse battery staple', 'password'],
  ['数据库密码是%，端口3306', 'Abc@12345', 'password'],
  ['账号root密码%', 'qwe123456', 'password'],
  ['密码改成了 % 记一下', '88886666', 'password'],
  ['mysql -u root -p% shop', 'rootpw', 'password'],
  ['<password>%</password>', 'Xk9#mP2vLq', 'password'],
  ['- name: DB_PASSWORD\n  value: %', 'Xk9#mP2vLq', 'password'],
  [String.raw`{\"password\":\"%\"}`, 'Xk9#mP2vLq', 'password'],
  ["define('DB_PASSWORD', '%');", 'Xk9#mP2vLq', 'password'],
  ['| password | % |', 'Xk9#mP2vLq', 'password'],
  ['% is my password', 'Xk9#mP2vLq', 'password'],
  ['密码我改成了%', 'Xk9#mP2vLq', 'password'],
  ['密码就用【%】吧', 'abc12345', 'password'],
  ['root:%@tcp(127.0.0.1:3306)/shop', 'letmein', 'password'],
  ['postgres://app:%@db/shop', 'pa/ss9word', 'password'],
  ["ALTER USER app WITH PASSWORD '%';", 'swordfish', 'password'],
  ['docker login -u me -p % example.com', 'swordfish', 'password'],
  ['const apiKey: string = "%"', HEX, 'api key'],
  ['setx OPENAI_API_KEY "%"', HEX, 'api key'],
  ['高德的key是%', HEX, 'api key'],
  ['try %', `jina_${RANDOM}`, 'api key'],
  ['https://%@example.com/a.git', HEX, 'token'],
  ['Cookie: sessionid=%; theme=dark', HEX, 'token'],
  ['Authorization: %', HEX, 'token'],
  [
    'seed phrase: %',
    'abandon ability able about above absent absorb abstract absurd abuse access accident',
    'private key',
  ],
  ['my PIN is %', '4821', 'password'],
  ['a %', `-----BEGIN RSA PRIVATE KEY-----\n${RANDOM}\n-----END RSA PRIVATE KEY-----`, 'private key'],
  ['% is cut off', `-----BEGIN PRIVATE KEY-----\n${RANDOM}\n${RANDOM}`, 'private key'],
  ['pay with % 12/29', '4111 1111 1111 1111', 'card number'],
  ['卡号%。', '6222021234567890123', 'card number'],
  ['我的身份证%', '11010519491231002X', 'id number'],
  ['mine is %', '078-05-1120', 'id number'],
  ['passport number is %', 'E12345678', 'id number'],
  ['手机%，随时打', '13812345678', 'phone number'],
  ['ring % later', '(415) 555-0134', 'phone number'],
  ['ring % later', '+44 20 7946 0958', 'phone number'],
  ['my phone is %', '4155550134', 'phone number'],
  ['Meet at %, Springfield', '742 Evergreen Terrace Apt 4B', 'address'],
  ['i live at % now', '12 elm way', 'address'],
  ['我住在%，很近', '北京市朝阳区建国路88号3号楼2单元501室', 'address'],
  ['寄到%', '阳光小区5栋302', 'address'],
  ['before % after', '<private>my\nsalary</PRIVATE>', 'private'],
  ['before %', '<private>never closed', 'private'],
];

const HARMLESS = [
  'Fixed in commit 3f2a9c1d8e7b6a5f4c3d2e1f0a9b8c7d6e5f4a3b, see also 3f2a9c1',
  'the cache key is 550e8400-e29b-41d4-a716-446655440000',
  'listen on http://localhost:3000 and 192.168.100.200:8080',
  'git@github.com:acme/shop.git and https://registry.example:4873/@acme/ui',
  'interface Login { password: string; token: string }',
  'const token = await getToken(); const password = req.body.password;',
  'connect({ password: dbPassword, apiKey: process.env.API_KEY })',
  'API_KEY=${API_KEY} PASSWORD=<your password> TOKEN=your-token-here',
  'The password is hashed with bcrypt. The password is required. The password is too short.',
  'Send the password to support? Add a password reset page and passwordV2Field.',
  'The token is stored in localStorage, max_tokens=4096, and the secret is rotation.',
  '1. **Password Hashing**: use a slow hash',
  'Use a Bearer token; Bearer authentication is on.',
  'task-runner-with-a-long-name and sk-learn-compatible-wrapper',
  'CACHE_KEY=user-profile and primary_key=True',
  'created at 1700000000000, order id 4111111111111111, on 2026-03-14 10:22:31',
  'tests pass: 128, first pass is slow, pin 2024 as the edition',
  '密码用 bcrypt 加密，密码是必填的，密码为 8 位以上，令牌是 JWT',
  `the cache key is ${HEX}, see http://localhost:3000/a@b`,
  'password: minimum 8 characters; max token: 128000000; the token is cl100k_base',
  'pwd is C:\\code\\shop, size 13421772800 bytes, index pk-orders-2024-customer-idx',
  '密钥是 AES-256-GCM，密码用 argon2id，密码存到 auth_v2 表，这条路 3 号上线',
  'We have 2 Google Drive folders and a 3 Way merge. 坐地铁到人民路2号线',
];

describe('redact', () => {
  test.each(SECRETS)('removes the secret from %j', (frame, secret, name) => {
    expect(
      redact(
        frame.replace('%', () => secret),
        RULES,
      ),
    ).toEqual({
      text: frame.replace('%', `[redacted: ${name}]`),
      found: [name],
    });
  });

  test.each(HARMLESS)('keeps %j', (text) => {
    expect(redact(text, RULES)).toEqual({ text, found: [] });
  });

  test('phone and address rules can be switched off', () => {
    const text = 'Call 415-555-0134 at 10 Downing Street';
    expect(redact(text, { ...RULES, phones: false }).found).toEqual(['address']);
    expect(redact(text, { ...RULES, addresses: false }).found).toEqual(['phone number']);
  });

  test('a second pass changes and reports nothing', () => {
    const piece = fc.constantFrom(
      ...SECRETS.flatMap(([frame, secret]) => [secret, ...frame.split('%')]),
      ' ',
    );
    const rules = { ...RULES, patterns: ['red', 'ACME-\\d+'] };
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
        const { text } = redact(pieces.join(''), rules);
        expect(redact(text, rules)).toEqual({ text, found: [] });
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('finishes on long runs of text that nearly matches', () => {
    for (const unit of [
      'password ',
      'eyJ',
      '1',
      '1 ',
      'a',
      '://a:',
      '路',
      'key ',
      '-----BEGIN PRIVATE KEY----- ',
    ]) {
      const text = unit.repeat(300_000 / unit.length);
      expect(redact(text, RULES).found).toEqual([]);
    }
  });
});

describe("the user's own patterns", () => {
  const withPattern = (text, pattern) => redact(text, { ...RULES, patterns: [pattern] }).text;

  test('are applied, and one that is not a valid expression is matched as text', () => {
    expect(withPattern('见😀acme-12。', '(?i)ACME-\\d+')).toBe('见😀[redacted: own pattern]。');
    expect(withPattern('see (falcon now', '(falcon')).toBe('see [redacted: own pattern] now');
    expect(withPattern('an ox box', '\box\b')).toBe('an [redacted: own pattern] box');
    expect(withPattern('abc', 'x*')).toBe('abc');
  });

  test('cannot backtrack without end', () => {
    const text = `${'a'.repeat(5000)}!`;
    expect(withPattern(text, '(a+)+$')).toBe(text);
  });

  test('are checked with a reason', () => {
    expect(findPatternFault('a(?=b)')).toContain('RE2');
    expect(findPatternFault('a\\d+')).toBeUndefined();
  });
});

test.each([
  ['Remember that my staging database password is hunter2', true],
  ['OPENAI_API_KEY=sk-' + RANDOM, true],
  ['记住，我的手机号是13812345678', true],
  ['I live at 10 Downing Street', true],
  ['<private>all of it</private>', true],
  ['My salary is <private>90k</private>', true],
  ['We use pnpm <private>because of Sam</private>', false],
  ['Staging runs on port 5433, and its password is hunter2', false],
  ['The database is at postgres://app:hunter2@db.internal/shop', false],
  ['测试库在 10.0.0.8 的 3307 端口，密码是abc12345', false],
  ['Use tabs', false],
])('%j is hollow: %s', (text, hollow) => {
  expect(isHollow(redact(text, RULES).text)).toBe(hollow);
});
