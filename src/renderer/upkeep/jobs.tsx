import { type ReactNode, useState } from 'react';
import type { Output } from '../../shared/api/index.ts';
import type { UpkeepJob, UpkeepRun } from '../../shared/api/upkeep.ts';
import { translateReason } from '../language/service.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { attempt, reportUndone } from '../service/write.ts';
import { Ago } from '../ui/ago.tsx';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { FormSheet } from '../ui/dialog.tsx';
import { Card } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { notify } from '../ui/toasts.ts';

type Upkeep = Output<'listUpkeep'>;

const undoRun = ({ batch }: UpkeepRun): Promise<void> => reportUndone(api.undoUpkeep({ batch }));
const describeRun = ({ job, changed }: UpkeepRun): string =>
  t('upkeep.ran', { job: t(`upkeep.job_${job}`), changes: t('upkeep.changed', { count: changed }) });

async function runJob(job: UpkeepJob): Promise<void> {
  const run = await api.runUpkeep({ job });
  notify({ message: describeRun(run), undo: run.undoable ? () => undoRun(run) : undefined });
}

function Preview({ job, onClose }: { job: UpkeepJob; onClose(): void }): ReactNode {
  return (
    <FormSheet
      title={t(`upkeep.job_${job}`)}
      action={t('upkeep.run')}
      isDismissable
      onSubmit={() => runJob(job)}
      onClose={onClose}
    >
      <Loaded query={useRead('previewUpkeep', { job, limit: 50 })}>
        {({ total, facts }) => (
          <>
            <p className="muted">
              {total > 0 ? t('upkeep.wouldChange', { count: total }) : t('upkeep.wouldNotChange')}
            </p>
            {facts.length > 0 && (
              <ul className="lines boxed">
                {facts.map(({ fact, action, reason }) => (
                  <li key={fact.id}>
                    <div className="grow">
                      <p className="clamp">{fact.text}</p>
                      <small>{translateReason(reason)}</small>
                    </div>
                    <Badge>{t(`upkeep.action_${action}`)}</Badge>
                  </li>
                ))}
              </ul>
            )}
          </>
        )}
      </Loaded>
    </FormSheet>
  );
}

export function Jobs({ jobs }: Pick<Upkeep, 'jobs'>): ReactNode {
  const [previewed, setPreviewed] = useState<UpkeepJob>();
  return (
    <Card title={t('upkeep.jobs')} hint={t('upkeep.jobsHint')}>
      <ul className="lines roomy">
        {jobs.map(({ job, lastRun, nextRunAt }) => (
          <li key={job}>
            <div className="grow">
              <strong>{t(`upkeep.job_${job}`)}</strong>
              <small>{t(`upkeep.job_${job}_hint`)}</small>
            </div>
            <div className="aside">
              <small>
                {t(lastRun ? 'upkeep.lastRun' : 'upkeep.notRun')} {lastRun && <Ago time={lastRun.at} />}
              </small>
              <small>
                {t('upkeep.nextRun')} {nextRunAt ? <Ago time={nextRunAt} /> : '–'}
              </small>
            </div>
            <Button look="quiet" onPress={() => setPreviewed(job)}>
              {t('upkeep.preview')}
            </Button>
            <Button onPress={() => attempt(runJob(job))}>{t('upkeep.run')}</Button>
          </li>
        ))}
      </ul>
      {previewed && <Preview job={previewed} onClose={() => setPreviewed(undefined)} />}
    </Card>
  );
}

export function Runs({ runs }: Pick<Upkeep, 'runs'>): ReactNode {
  if (runs.length === 0) return null;
  return (
    <Card title={t('upkeep.runs')}>
      <ul className="lines">
        {runs.map((run) => (
          <li key={run.batch}>
            <span className="grow">{describeRun(run)}</span>
            <small>
              <Ago time={run.at} />
            </small>
            {run.undone ? (
              <Badge>{t('common.undone')}</Badge>
            ) : (
              run.undoable && <Button onPress={() => undoRun(run)}>{t('common.undo')}</Button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
