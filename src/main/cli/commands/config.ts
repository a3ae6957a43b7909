import { text as readText } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { Output } from '../../../shared/api/index.ts';
import { invalid } from '../../../shared/errors.ts';
import type { Settings } from '../../../shared/settings/index.ts';
import { table } from '../output/format.ts';
import { define, group, oneOf } from '../input/options.ts';
import { openApi } from '../service.ts';
import { type Printing, report } from '../output/terminal.ts';

type Key = keyof Settings;

const BOOLEANS = new Map([
  ...['true', 'on', 'yes'].map((word) => [word, true] as const),
  ...['false', 'off', 'no'].map((word) => [word, false] as const),
]);

async function readShapes(): Promise<Record<Key, { safeParse(value: unknown): { success: boolean } }>> {
  return (await import('../../../shared/settings/index.ts')).settings.shape;
}

async function findKey(typed: string): Promise<Key> {
  const key = typed.toLowerCase().replaceAll('-', '_');
  if (Object.hasOwn(await readShapes(), key)) return key as Key;
  throw invalid(`There is no setting "${typed}". See: carryover config`);
}

function valueOf({ settings, keysSet }: Output<'getSettings'>, key: Key): string {
  const value = settings[key];
  if (value === undefined) return keysSet.includes(key) ? '(set, not shown)' : '(not set)';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

async function list(options: Printing): Promise<void> {
  const reply = await (await openApi()).getSettings();
  report(
    options,
    reply,
    table((Object.keys(await readShapes()) as Key[]).map((key) => [key, valueOf(reply, key)])),
  );
}

async function get(typed: string, options: Printing): Promise<void> {
  const key = await findKey(typed);
  const reply = await (await openApi()).getSettings();
  report(options, { [key]: reply.settings[key] ?? null }, valueOf(reply, key));
}

async function change(key: Key, value: unknown, options: Printing): Promise<void> {
  const reply = await (await openApi()).changeSettings({ [key]: value });
  report(options, reply, `${key} = ${valueOf(reply, key)}`);
}

/** The setting's own type decides how the words are read. When none fits, the service says why. */
async function set(typed: string, words: string[], options: Printing): Promise<void> {
  const key = await findKey(typed);
  const text = words.join(' ') === '-' ? (await readText(process.stdin)).trim() : words.join(' ');
  const plain = /^-?\d*\.?\d+$/.test(text) ? Number(text) : (BOOLEANS.get(text.toLowerCase()) ?? text);
  const shape = (await readShapes())[key];
  await change(
    key,
    [plain, text, text.toLowerCase(), words].find((value) => shape.safeParse(value).success) ?? plain,
    options,
  );
}

async function pause(paused: boolean, options: Printing): Promise<void> {
  await (await openApi()).changeSettings({ paused });
  report(
    options,
    { paused },
    paused ? 'Paused: chats go on, and nothing is recorded or injected.' : 'Memory is on.',
  );
}

async function autostart(state: 'on' | 'off' | undefined, options: Printing): Promise<void> {
  const { setStartsAtLogin, startsAtLogin } = await import('../../launch/login.ts');
  if (state) setStartsAtLogin(state === 'on');
  const on = startsAtLogin();
  report(options, { startsAtLogin: on }, `Carryover ${on ? 'starts' : 'does not start'} at login.`);
}

export function addConfigCommands(program: Command): void {
  const config = group(
    program,
    'config',
    'Read and change the settings in config.toml.',
    'config set top_k 5',
  );
  define(config, 'list', 'List all settings.', 'config list').action(list);
  define(config, 'get <key>', 'Print one setting.', 'config get top_k').action(get);
  define(
    config,
    'set <key> <value...>',
    'Change a setting. A list takes several values; - reads the value from standard input, which keeps a key out of your shell history.',
    'config set auto_write false',
  ).action(set);
  define(config, 'unset <key>', 'Return a setting to its default.', 'config unset min_score').action(
    async (key: string, options: Printing) => change(await findKey(key), null, options),
  );
  define(program, 'pause', 'Stop recording and injecting. Chats go on.', 'pause').action(
    (options: Printing) => pause(true, options),
  );
  define(program, 'resume', 'Record and inject again after a pause.', 'resume').action((options: Printing) =>
    pause(false, options),
  );
  define(program, 'autostart', 'Show or set whether Carryover starts at login.', 'autostart on')
    .argument('[state]', 'on or off', oneOf(['on', 'off']))
    .action(autostart);
}
