import { existsSync, readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Connection } from '../../../shared/api/connections.ts';
import type { Client } from '../../../shared/client.ts';
import { messageOf } from '../../../shared/errors.ts';
import { PRESETS } from '../../../shared/presets.ts';
import { tell } from '../output/terminal.ts';

export const RUN_CONNECTION = 'carryover run';

/** The variables from which each provider's clients take its address. */
const VARIABLES: Record<string, string[]> = {
  openai: ['OPENAI_BASE_URL', 'OPENAI_API_BASE'],
  anthropic: ['ANTHROPIC_BASE_URL', 'ANTHROPIC_API_BASE'],
  gemini: ['GOOGLE_GEMINI_BASE_URL'],
  ollama: ['OLLAMA_HOST', 'OLLAMA_API_BASE'],
};

/** Aider puts the address from its own flags and files in OPENAI_API_BASE, and our OPENAI_BASE_URL would win over that. */
function variablesOf(provider: string, words: string[]): string[] {
  const isAider = words.some((word) => /(?:^|[\\/])aider(?:-chat|\.exe)?$/i.test(word));
  return (VARIABLES[provider] ?? []).filter(
    (name) => !isAider || name !== 'OPENAI_BASE_URL' || process.env[name],
  );
}

/** OLLAMA_HOST is often a bare host, or the address that the server listens on. */
function ollamaAddress(host: string): string {
  return (host.includes('://') ? host : `http://${/:\d+$/.test(host) ? host : `${host}:11434`}`).replace(
    '//0.0.0.0',
    '//127.0.0.1',
  );
}

/** Our variable would win over the one in .env, and send that provider's key to another. */
function namedInDotEnv(names: string[]): string | undefined {
  const values =
    existsSync('.env') && statSync('.env').isFile() ? parseEnv(readFileSync('.env', 'utf8').trimStart()) : {};
  return names.find((name) => name in values);
}

async function connectionFor(
  api: Client,
  known: Connection[],
  address: string,
  local?: boolean,
): Promise<Connection> {
  const upstream = new URL(address).href.replace(/\/+$/, '');
  const found = known.find((each) => each.name === RUN_CONNECTION && each.upstream === upstream);
  if (found?.revoked) throw new Error(`its connection ${found.id} is revoked`);
  return found ?? api.createConnection({ name: RUN_CONNECTION, upstream, private: local });
}

/** Variables that lead each provider's clients through the proxy, to where they would have gone without it. */
export async function baseUrls(
  api: Client,
  projectId: string,
  words: string[],
): Promise<Record<string, string>> {
  const { connections } = await api.listConnections();
  const env: Record<string, string> = {};
  for (const { id, upstream, suffix, local } of PRESETS) {
    const names = variablesOf(id, words);
    const set = names.filter((name) => process.env[name]);
    const own = process.env[set[0] ?? ''];
    if (names.length === 0 || connections.some(({ baseUrl }) => own?.startsWith(baseUrl))) continue;
    try {
      const inFile = own ? undefined : namedInDotEnv(names);
      if (inFile) throw new Error(`${inFile} is set in .env; export it instead`);
      const address = own && id === 'ollama' ? ollamaAddress(own) : own;
      const { baseUrl } = await connectionFor(api, connections, address ?? upstream, local);
      for (const name of names.filter((each) => !process.env[each] || process.env[each] === own))
        env[name] = `${baseUrl}/~project/${projectId}${own ? '' : suffix}`;
    } catch (error) {
      tell(`carryover: ${id} chats go without memory: ${messageOf(error)}`);
    }
  }
  return env;
}
