import { type ReactNode, useState } from 'react';
import type { Input } from '../../shared/api/index.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { attempt } from '../service/write.ts';
import { FormSheet } from '../ui/dialog.tsx';
import { ProjectField } from '../ui/project-field.tsx';
import { Loaded } from '../ui/states.tsx';
import { fileName, formatNames, ImportResult, isUnderWay } from './result.tsx';

export interface DryRun {
  id: string;
  request: Input<'startImport'>;
}

export function ImportPreview({
  dryRun: { id, request },
  onProject,
  onClose,
}: {
  dryRun: DryRun;
  /** Asks for a new dry run, into this project. */
  onProject(project?: string): Promise<unknown>;
  onClose(): void;
}): ReactNode {
  const query = useRead('getImport', { id });
  const run = query.data;
  const [isMoving, setMoving] = useState(false);
  const cancel = (): void => {
    if (run && isUnderWay(run)) void attempt(api.cancelImport({ id }));
  };
  const close = (): void => {
    cancel();
    onClose();
  };
  const move = (project?: string): void => {
    cancel();
    setMoving(true);
    void onProject(project).then(() => setMoving(false));
  };
  return (
    <FormSheet
      title={t('transfer.previewTitle')}
      action={t('transfer.import')}
      isDisabled={isMoving || !run || run.state === 'failed'}
      onSubmit={() => api.startImport(request)}
      onClose={close}
    >
      <Loaded query={query}>
        {(run) => (
          <>
            <p className="row">
              <strong className="clip">{fileName(run.path)}</strong>
              <span className="muted">{formatNames(run)}</span>
            </p>
            <ImportResult run={run} />
            {run.state === 'done' &&
              run.counts.turns + run.counts.facts + run.counts.updated + run.counts.conflicts === 0 && (
                <p className="muted">{t('transfer.nothingNew')}</p>
              )}
            {run.samples.length > 0 && (
              <ul className="lines boxed">
                {run.samples.slice(0, 6).map((sample, index) => (
                  <li key={index}>
                    <span className="clip">{sample}</span>
                  </li>
                ))}
              </ul>
            )}
          </>
        )}
      </Loaded>
      {run?.state !== 'failed' && (
        <ProjectField
          label={t('transfer.into')}
          anyLabel={t('transfer.asInFile')}
          value={request.project}
          onChange={move}
        />
      )}
    </FormSheet>
  );
}
