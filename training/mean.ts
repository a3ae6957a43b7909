export function meanOf(vectors: Float32Array[]): number[] {
  return Array.from(
    vectors[0] ?? [],
    (_, at) => vectors.reduce((sum, vector) => sum + vector[at]!, 0) / vectors.length,
  );
}
