import { type ReactNode, useState } from 'react';
import type { ImportRun } from '../../shared/api/transfer.ts';
import { t } from '../language/translate.ts';
import { ReviewGuesses } from '../review/batches.tsx';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { attempt } from '../service/write.ts';
import { Ago } from '../ui/ago.tsx';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { FormSheet } from '../ui/dialog.tsx';
import { Card } from '../ui/page.tsx';
import { fileName, formatNames, ImportResult, isUnderWay } from './result.tsx';

const TONES = {
  waiting: 'accent',
  running: 'accent',
  done: 'good',
  cancelled: 'warning',
  failed: 'danger',
  undone: 'neutral',
} as const;

function Run({ run }: { run: ImportRun }): ReactNode {
  const { id, state } = run;
  const [isUndoing, setUndoing] = useState(false);
  return (
    <li>
      <div className="stack tight grow">
        <div className="row">
          <strong className="clip" title={run.path}>
            {fileName(run.path)}
          </strong>
          <Badge tone={TONES[state]}>{t(`transfer.state_${state}`)}</Badge>
          <small className="clip grow">{formatNames(run)}</small>
          <small>
            <Ago time={run.startedAt} />
          </small>
          <ReviewGuesses run={run} />
          {isUnderWay(run) ? (
            <Button key="cancel" onPress={() => attempt(api.cancelImport({ id }))}>
              {t('common.cancel')}
            </Button>
          ) : (
            state !== 'undone' && (
              <Button key="undo" onPress={() => setUndoing(true)}>
                {t('common.undo')}
              </Button>
            )
          )}
        </div>
        {state !== 'undone' && <ImportResult run={run} />}
      </div>
      {isUndoing && (
        <FormSheet
          title={t('transfer.undoTitle', { name: fileName(run.path) })}
          action={t('transfer.undo')}
          isDanger
          onSubmit={() => api.undoImport({ id })}
          onClose={() => setUndoing(false)}
        >
          <p className="muted">{t('transfer.undoHint')}</p>
        </FormSheet>
      )}
    </li>
  );
}

export function Runs(): ReactNode {
  const runs = useRead('listImports', {}).data?.imports.filter(({ dryRun }) => !dryRun) ?? [];
  if (runs.length === 0) return null;
  return (
    <Card title={t('transfer.imports')}>
      <ul className="lines roomy">
        {runs.map((run) => (
          <Run key={run.id} run={run} />
        ))}
      </ul>
    </Card>
  );
}
