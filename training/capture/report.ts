import { THRESHOLDS } from '../../src/main/core/capture/draft.ts';
import { toProbability } from '../../src/main/core/capture/linear.ts';
import type { Reader } from '../../src/main/core/capture/machines.ts';
import { isOneOff } from '../../src/main/core/capture/one-off.ts';
import { percent } from '../../bench/harness.ts';
import type { Labelled } from './fit.ts';

/** Prints how the classifier, without the cue rules, does on passages that it was not trained on. */
export function reportHeldOut(
  passages: Labelled[],
  heldOut: Record<Reader, number[]>,
  listErrors: boolean,
): void {
  for (const reader of ['words', 'embedded'] as const) {
    const { active, pending } = THRESHOLDS[reader];
    const scored = passages.map((passage, row) => ({
      ...passage,
      durable: isOneOff(passage.text) ? 0 : toProbability(heldOut[reader][row]! + passage.prior),
    }));
    for (const language of ['en', 'zh']) {
      const rows = scored.filter(({ message }) => message.file.startsWith(language));
      const count = (isStated: boolean, least: number): number =>
        rows.filter(({ statement, durable }) => Boolean(statement) === isStated && durable >= least).length;
      console.log(
        reader,
        language,
        JSON.stringify({
          precision: percent(count(true, active), count(true, active) + count(false, active)),
          automatic: percent(count(true, active), count(true, 0)),
          found: percent(count(true, pending), count(true, 0)),
          noise: percent(count(false, pending), count(false, 0)),
        }),
      );
    }
    if (!listErrors || reader === 'words') continue;
    for (const { durable, statement, text } of scored.toSorted((a, b) => a.durable - b.durable))
      if (statement ? durable < pending : durable >= active) console.log(durable.toFixed(2), text);
  }
}
