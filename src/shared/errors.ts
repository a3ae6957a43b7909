/** A failure that the user can act on. Its message names the cause and, where there is one, the remedy. */
export class CarryoverError extends Error {
  readonly status: number;
  readonly code: string;

  constructor(status: number, code: string, message: string) {
    super(message);
    this.name = 'CarryoverError';
    this.status = status;
    this.code = code;
  }
}

export function notFound(what: string, id: string | number): CarryoverError {
  return new CarryoverError(404, 'not_found', `There is no ${what} "${id}".`);
}

export function invalid(message: string): CarryoverError {
  return new CarryoverError(400, 'invalid', message);
}

export function tooLarge(limit: string): CarryoverError {
  return new CarryoverError(413, 'too_large', `A request may have at most ${limit}.`);
}

/** For a reply: any other error is a fault of ours. */
export function asRefusal(error: unknown): CarryoverError {
  return error instanceof CarryoverError
    ? error
    : new CarryoverError(500, 'internal', `Carryover failed: ${messageOf(error)}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
