import type { Core } from '../../core.ts';
import { dot } from '../../models/dot.ts';

/** A model's cosine for texts that have nothing to do with each other, and for a question and its answer. */
export interface Scale {
  unrelated: number;
  direct: number;
}

const PROBES = [
  ['how long are uploaded files kept', 'Uploads are deleted after thirty days unless the owner stars them.'],
  ['who signs off on a price change', 'Changes to prices need approval from the finance lead.'],
  ['which font do the headings use', 'Headings are set in Fraunces, and body text in Inter.'],
  [
    'why did we drop the message broker',
    'RabbitMQ was removed because a database table was enough for the load.',
  ],
  ['is there any food I should avoid', 'I am allergic to shellfish and do not eat pork.'],
  ['when does the nightly backup run', 'The database is backed up at two in the morning.'],
] as const;
const LEAST_SPREAD = 0.05;

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Models differ widely in their cosines, so one that has no calibration is measured on a few fixed pairs. */
export async function measureScale(core: Core): Promise<Scale | undefined> {
  const embed = (text: string): Promise<Float32Array | undefined> =>
    core.vectors.embedQuery(text, { private: false });
  const [questions = [], answers = []] = await Promise.all(
    [0, 1].map((side) => Promise.all(PROBES.map((probe) => embed(probe[side]!)))),
  );
  if ([...questions, ...answers].includes(undefined)) return undefined;
  const cosines = questions.map((question) => answers.map((answer) => dot(question!, answer!)));
  const unrelated = mean(cosines.flatMap((row, index) => row.toSpliced(index, 1)));
  const direct = mean(cosines.map((row, index) => row[index]!));
  return { unrelated, direct: Math.max(direct, unrelated + LEAST_SPREAD) };
}
