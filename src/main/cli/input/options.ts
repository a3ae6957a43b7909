import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Printing } from '../output/terminal.ts';

export interface ProjectOptions extends Printing {
  project?: string;
  allProjects?: boolean;
}

function describe(command: Command, description: string, examples: string[]): Command {
  const lines = examples.map((example) => `  carryover ${example}`);
  return command
    .summary(description.split('. ')[0]?.replace(/\.$/, '') ?? '')
    .description(description)
    .addHelpText('after', ['', examples.length > 1 ? 'Examples:' : 'Example:', ...lines].join('\n'));
}

/** Adds a command with --json, and with examples for its help. In a group, `list` runs when none is named. */
export function define(parent: Command, usage: string, description: string, ...examples: string[]): Command {
  const command = parent.command(usage, { isDefault: usage === 'list' && parent.parent !== null });
  return describe(command, description, examples).option('--json', 'print the result as JSON');
}

/** Adds a command that only holds others. */
export function group(parent: Command, name: string, description: string, ...examples: string[]): Command {
  return describe(parent.command(name), description, examples).helpCommand(false);
}

export function projectOption(): Option {
  return new Option('-p, --project <project>', 'a name or a folder (default: the current folder)').argParser(
    parseProject,
  );
}

export function allProjectsOption(): Option {
  return new Option('-a, --all-projects', 'every project').conflicts('project');
}

export function yesOption(): Option {
  return new Option('-y, --yes', 'do not ask first');
}

/** The service runs in another folder, so a relative path is made absolute here. */
export function parseProject(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError('Name a project or a folder.');
  const isPath = /^\.\.?([\\/]|$)/.test(text) || (/[\\/]/.test(text) && existsSync(text));
  return isPath ? resolve(text) : text;
}

/** The fields that name the project in a request. `run` passes its project down in CARRYOVER_PROJECT. */
export function projectOf({ project, allProjects }: ProjectOptions): { project?: string; folder?: string } {
  if (allProjects) return {};
  return { project: project ?? (process.env.CARRYOVER_PROJECT || undefined), folder: process.cwd() };
}

export function wholeNumber(least: number, most: number = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function parseList(text: string): string[] {
  return text
    .split(/[,，、]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

/** An option with a fixed set of values, typed in any letter case. */
export function choiceOption(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).argParser(oneOf(choices));
}

export function oneOf<Choice extends string>(choices: readonly Choice[]): (text: string) => Choice {
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  return (text) => {
    const found = choices.find((choice) => plain(choice) === plain(text));
    if (found) return found;
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
  };
}
