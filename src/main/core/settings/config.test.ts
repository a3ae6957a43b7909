import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openConfig } from './config.ts';

function configOf(text) {
  const folder = mkdtempSync(join(tmpdir(), 'carryover-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'config.toml');
  const problems = new Map();
  writeFileSync(path, text);
  return { path, problems, config: openConfig(path, problems) };
}

test('reads a file as Windows saves it, and keeps its comments when the dashboard edits it', () => {
  const { config, path } = configOf('\uFEFF# mine\r\n\r\nTop_K = 5 # plenty\r\nauto_write = false\r\n');
  expect(config.get()).toMatchObject({ top_k: 5, auto_write: false });
  config.change({ top_k: 6, auto_write: null, read_on_start: false });
  expect(config.get()).toMatchObject({ top_k: 6, auto_write: true, read_on_start: false });
  expect(readFileSync(path, 'utf8')).toMatch(/# mine[^]*Top_K = 6 # plenty/);
});

test('a bad change is refused by name and writes nothing', () => {
  const { config, path } = configOf('top_k = 5\n');
  expect(() => config.change({ top_k: 9 })).toThrow(/top_k/);
  expect(() => config.change({ redact_patterns: ['('] })).toThrow(/redact_patterns/);
  expect(readFileSync(path, 'utf8')).toBe('top_k = 5\n');
});

test('a file that breaks while the service runs keeps the last good settings, and says so', () => {
  const { config, path, problems } = configOf('auto_write = false\n');
  writeFileSync(path, 'auto_write = false\ntop_k = = 2\n');
  expect(config.get().auto_write).toBe(false);
  expect(problems.get('settings')).toContain('line 2');
  writeFileSync(path, 'topk = 2\n');
  expect(config.get().auto_write).toBe(true);
  expect(problems.get('settings')).toContain('topk');
});

test('reads UTF-16 as PowerShell writes it, and refuses a pattern that it cannot read', () => {
  expect(configOf(Buffer.from('\uFEFFtop_k = 5\r\n', 'utf16le')).config.get().top_k).toBe(5);
  expect(() => configOf(Buffer.from('redact_patterns = ["Müller"]', 'latin1'))).toThrow('UTF-8');
});

test('a Windows path in double quotes is refused with the remedy', () => {
  expect(() => configOf(String.raw`model_folder = "C:\Users\me"`)).toThrow(/line 1.*single quotes/);
});
