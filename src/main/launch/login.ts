import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { escapeInJson } from '../../shared/escape-json.ts';
import { packageFile } from '../package-files.ts';
import { homeFolder, modelsFolder } from './home.ts';
import { pinnedNode } from './start.ts';

// Electron's own login items do not exist on Linux and cannot be set by the CLI, so both write these files.

interface LoginItem {
  path(): string;
  text(command: string[], env: [string, string][]): string;
}

function withEnv(command: string[], env: [string, string][]): string[] {
  return ['/usr/bin/env', ...env.map((pair) => pair.join('=')), ...command];
}

const xdg: LoginItem = {
  path: () =>
    join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart', 'carryover.desktop'),
  text(command, env) {
    const quote = (word: string): string =>
      `"${word
        .replace(/["`$\\]/g, '\\$&')
        .replaceAll('\\', '\\\\')
        .replaceAll('%', '%%')}"`;
    return `[Desktop Entry]\nType=Application\nName=Carryover\nExec=${withEnv(command, env).map(quote).join(' ')}\n`;
  },
};

const launchAgent: LoginItem = {
  path: () => join(homedir(), 'Library', 'LaunchAgents', 'app.carryover.plist'),
  text(command, env) {
    const words = withEnv(command, env).map(
      (word) => `<string>${word.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</string>`,
    );
    return `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0"><dict>
  <key>Label</key><string>app.carryover</string>
  <key>ProgramArguments</key><array>${words.join('')}</array>
  <key>RunAtLoad</key><true/>
</dict></plist>
`;
  },
};

/** A string in JScript, in ASCII, so that no code page can change a folder's name. */
function literal(text: string): string {
  return escapeInJson(JSON.stringify(text), /[^ -~]/g);
}

/** JScript, because a .cmd file would hold a console window open, and Windows is retiring VBScript. */
const startupScript: LoginItem = {
  path: () =>
    join(
      process.env.APPDATA ?? join(homedir(), 'AppData', 'Roaming'),
      'Microsoft/Windows/Start Menu/Programs/Startup/Carryover.wsf',
    ),
  text: (command, env) =>
    [
      '<job><script language="JScript">',
      'var shell = WScript.CreateObject("WScript.Shell");',
      'var env = shell.Environment("Process");',
      ...env.map(([name, value]) => `env.Item("${name}") = ${literal(value)};`),
      `shell.Run(${literal(command.map((word) => `"${word}"`).join(' '))}, 0);`,
      '</script></job>',
    ].join('\r\n'),
};

function loginItem(): LoginItem {
  return { darwin: launchAgent, win32: startupScript }[process.platform as string] ?? xdg;
}

export function startsAtLogin(): boolean {
  return existsSync(loginItem().path());
}

export function setStartsAtLogin(on: boolean): void {
  const item = loginItem();
  if (!on) return rmSync(item.path(), { force: true });
  const env = { CARRYOVER_HOME: homeFolder(), CARRYOVER_MODELS: modelsFolder(), CARRYOVER_START: 'tray' };
  mkdirSync(dirname(item.path()), { recursive: true });
  writeFileSync(
    item.path(),
    item.text([pinnedNode(), packageFile('bin', 'carryover.js')], Object.entries(env)),
  );
}
