import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Output } from '../../../../shared/api/index.ts';
import type { ImportFormat } from '../../../../shared/api/transfer.ts';
import { listImportable } from './find-sources.ts';

/** Looks only where each assistant keeps its own files, and opens none of them. */
export async function findHistories(
  env: NodeJS.ProcessEnv = process.env,
  home: string = homedir(),
): Promise<Output<'findHistories'>> {
  const claude = env.CLAUDE_CONFIG_DIR || join(home, '.claude');
  const codex = env.CODEX_HOME || join(home, '.codex');
  const places: [ImportFormat, string][] = [
    ['claude-code', join(claude, 'projects')],
    ['codex', join(codex, 'sessions')],
    ['codex', join(codex, 'archived_sessions')],
    ['claude-mem', join(home, '.claude-mem', 'claude-mem.db')],
    ['rules', join(claude, 'CLAUDE.md')],
    ['rules', join(codex, 'AGENTS.md')],
  ];
  const histories = [];
  for (const [format, path] of places) {
    const stats = await stat(path).catch(() => undefined);
    const sizes = stats?.isDirectory()
      ? (await listImportable(path)).map(({ bytes }) => bytes)
      : [stats?.size ?? 0];
    const bytes = sizes.reduce((sum, size) => sum + size, 0);
    if (bytes > 0) histories.push({ format, path, files: sizes.length, bytes });
  }
  return { histories };
}
