import { readFileSync } from 'node:fs';
import type { Kind } from '../../../shared/api/facts.ts';
import { packageFile } from '../../package-files.ts';
import type { Head } from './linear.ts';
import { type Machines, openMachines, type Reader } from './machines.ts';

/** What a durable statement is about. */
export interface Heads {
  global: Head;
  kinds: Record<Kind, Head>;
}

/** What training/capture/train.ts writes. */
export interface Trained extends Record<Reader, Heads> {
  clause: Head;
  machines: Machines;
}

export interface Weights extends Omit<Trained, 'machines'> {
  /** The logit that a passage is durable. Without a vector it picks what is worth embedding, or stands in for the model. */
  durable(features: string[], vector?: Float32Array): number;
}

export const WEIGHTS_FILE: string = packageFile('resources', 'capture', 'weights.json');

export function loadWeights(): Weights {
  const { machines, ...heads } = JSON.parse(readFileSync(WEIGHTS_FILE, 'utf8')) as Trained;
  return { ...heads, durable: openMachines(machines) };
}
