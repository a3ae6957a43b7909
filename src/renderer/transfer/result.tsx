import type { ReactNode } from 'react';
import type { ImportRun } from '../../shared/api/transfer.ts';
import { formatNumber } from '../language/format.ts';
import { translateMessage } from '../language/service.ts';
import { t } from '../language/translate.ts';
import { Figures } from '../ui/figures.tsx';
import { Fault } from '../ui/states.tsx';

const COUNTS = ['sessions', 'turns', 'facts', 'pending', 'updated', 'conflicts', 'known', 'skipped'] as const;

export const isUnderWay = ({ state }: ImportRun): boolean => state === 'waiting' || state === 'running';
export const fileName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;
export const formatNames = ({ formats }: ImportRun): string =>
  formats.map((format) => t(`transfer.format_${format}`)).join(', ');

/** What an import, or a dry run of one, has found so far. */
export function ImportResult({ run }: { run: ImportRun }): ReactNode {
  const { counts, projects, skips } = run;
  const counted = COUNTS.filter((count) => counts[count] > 0);
  return (
    <>
      {isUnderWay(run) && <progress aria-label={t('transfer.reading')} value={run.progress} />}
      <Fault message={run.error && translateMessage(run.error)} />
      {counted.length > 0 && (
        <Figures
          figures={counted.map((count) => [t(`transfer.count_${count}`), formatNumber(counts[count])])}
        />
      )}
      {projects.length > 0 && (
        <small className="clamp">{t('transfer.projects', { names: projects.join(', ') })}</small>
      )}
      {skips.length > 0 && (
        <details>
          <summary className="muted">{t('transfer.skips')}</summary>
          {skips.map(({ file, line, reason }, index) => (
            <p key={index} className="prose">
              <code>{[fileName(file), line].filter((part) => part !== null).join(':')}</code>{' '}
              <span className="muted">{translateMessage(reason)}</span>
            </p>
          ))}
        </details>
      )}
    </>
  );
}
