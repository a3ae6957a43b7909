const REST_MS = 150;

/** Runs one round at a time, and one more for all the calls made meanwhile: a flood of events costs what a trickle does. */
export function coalesce(round: () => Promise<void>): () => Promise<void> {
  let isWanted = false;
  let isRunning = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await round();
        await new Promise((resolve) => setTimeout(resolve, REST_MS));
      }
    } finally {
      isRunning = false;
    }
  };
}
