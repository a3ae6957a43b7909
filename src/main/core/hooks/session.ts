import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import type { HookEvent } from '../../../shared/api/clients.ts';
import type { Given } from '../../../shared/api/recall.ts';
import { CarryoverError } from '../../../shared/errors.ts';
import { type ConnectionRow, findByKey } from '../connections/row.ts';
import type { Audience, Core } from '../core.ts';
import { openProject } from '../projects/resolve.ts';
import { openSession } from '../sessions/record.ts';
import { folderOf } from '../clients/connect.ts';

type Origin = Pick<HookEvent, 'client' | 'session_id' | 'cwd' | 'project' | 'baseUrl'>;

/** What a client's context holds of memory. */
export interface Held {
  opened: boolean;
  compacted: boolean;
  given: Given[];
}

export interface HookSession extends Held {
  externalId: string;
  audience: Required<Audience>;
  record: boolean;
  inject: boolean;
}

interface Row {
  projectId: string;
  opened: number;
  compacted: number;
  given: string;
}

interface CodexConfig {
  model_provider?: string;
  model_providers?: Record<string, { base_url?: string }>;
  openai_base_url?: string;
}

/** Codex takes its provider's address from this file, never from a variable that a hook could see. */
function codexBaseUrl(core: Core): string | undefined {
  const path = join(folderOf(core, 'codex'), 'config.toml');
  const text = existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : '';
  if (!text.includes('/c/')) return undefined;
  try {
    const config = parse(text) as CodexConfig;
    return config.model_providers?.[config.model_provider ?? '']?.base_url ?? config.openai_base_url;
  } catch {
    // The connection may be private, so nothing is recorded. The parser's own message would quote the file.
    throw new CarryoverError(409, 'bad_config', `${path} is not valid TOML. Memory waits until it is fixed.`);
  }
}

/** A client that also chats through a connection gets that connection's project, privacy and switches. */
function connectionOf(core: Core, { client, baseUrl }: Origin): ConnectionRow | undefined {
  const address = client === 'codex' ? codexBaseUrl(core) : baseUrl;
  const key = /\/c\/(\w+)/.exec(address ?? '')?.[1];
  return key ? findByKey(core.store, key) : undefined;
}

/** A session keeps the project that it started in, since an assistant changes folder as it works. */
export function openHookSession(core: Core, origin: Origin, starts: boolean = false): HookSession {
  const { client, session_id: externalId, project, cwd } = origin;
  const connection = connectionOf(core, origin);
  const row = core.store.get<Row>(
    'SELECT projectId, opened, compacted, given FROM hookSessions h JOIN sessions ON id = sessionId WHERE h.externalId = ?',
    externalId,
  );
  const projectId =
    row && !starts
      ? row.projectId
      : (connection?.projectId ?? openProject(core, { project, folder: cwd ?? undefined }));
  const audience = { projectId, owner: '', private: connection?.private === 1 };
  const stays = row?.projectId === projectId;
  const sessionId = core.store.write(() => {
    const { id } = openSession(core, { audience, id: externalId, door: client });
    if (!stays)
      core.store.run('REPLACE INTO hookSessions (externalId, sessionId) VALUES (?, ?)', externalId, id);
    return id;
  });
  return {
    externalId,
    audience: { ...audience, sessionId },
    record: connection?.record !== 0,
    inject: connection?.inject !== 0,
    opened: stays && row.opened === 1,
    compacted: stays && row.compacted === 1,
    given: stays ? (JSON.parse(row.given) as Given[]) : [],
  };
}

export function keepHeld(core: Core, externalId: string, { opened, compacted, given }: Held): void {
  core.store.run(
    'UPDATE hookSessions SET opened = ?, compacted = ?, given = ? WHERE externalId = ?',
    Number(opened),
    Number(compacted),
    JSON.stringify(given),
    externalId,
  );
}
