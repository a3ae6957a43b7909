/** Input past these is refused. Text is counted in UTF-16 units. */
export const LIMITS = {
  apiBodyBytes: 64 * 1024 * 1024,
  /** Above what any provider takes. The proxy streams uploads to other paths, with no limit. */
  chatBytes: 128 * 1024 * 1024,
  jsonDepth: 200,
  jsonValues: 2_000_000,
  factText: 4000,
  turnText: 2_000_000,
  turnsPerRequest: 50_000,
  queryText: 2_000_000,
  name: 1024,
  tags: 32,
  page: 1000,
} as const;
