import type { Priority } from './thread/turnstile.ts';

/** A unit vector for each text, or undefined for one that the model refuses. */
export type Embedded = (Float32Array | undefined)[];

/** The model that makes the vectors for search. */
export interface SearchModel {
  /** A local model's id, or `provider:model`. */
  id: string;
  /** Differs whenever vectors would not be comparable. */
  version: string;
  dimensions: number;
  /** Text sent to it leaves this machine. */
  remote: boolean;
  /** Undefined after a failure, which the model reports itself. */
  embed(texts: string[], priority: Priority, maxTokens?: number): Promise<Embedded | undefined>;
}
