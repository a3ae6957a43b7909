import type { ReactNode } from 'react';
import { t } from '../language/translate.ts';
import { useRead } from '../service/read.ts';
import { ModelLine } from '../settings/models.tsx';
import { href } from '../shell/route.ts';
import { Ago } from '../ui/ago.tsx';
import { Dot, type Tone } from '../ui/badge.tsx';
import { Card } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';

function State({
  tone,
  name,
  link,
  children,
}: {
  tone: Tone;
  name: string;
  link: string;
  children: ReactNode;
}): ReactNode {
  return (
    <a href={link}>
      <Dot tone={tone} />
      <span className="clip grow">{name}</span>
      <span className="clip muted">{children}</span>
    </a>
  );
}

function Doors(): ReactNode {
  const connections = useRead('listConnections', {}).data?.connections ?? [];
  const clients = useRead('listClients', {}).data?.clients ?? [];
  const doors = [
    ...clients
      .filter(({ connected, door }) => connected && door !== 'proxy')
      .map(({ id, name, lastActiveAt, problem }) => ({ id, name, at: lastActiveAt, problem })),
    ...connections
      .filter(({ revoked }) => !revoked)
      .map(({ id, name, lastRequestAt, warning }) => ({ id, name, at: lastRequestAt, problem: warning })),
  ];
  if (doors.length === 0) {
    return (
      <State tone="neutral" name={t('overview.connections')} link={href('connect')}>
        {t('overview.noConnections')}
      </State>
    );
  }
  return doors.map(({ id, name, at, problem }) => (
    <State key={id} tone={problem ? 'warning' : at ? 'good' : 'neutral'} name={name} link={href('connect')}>
      {problem ? t('shell.problems') : at ? <Ago time={at} /> : t('overview.noRequest')}
    </State>
  ));
}

export function Problems(): ReactNode {
  return useRead('status', {}).data?.problems.map(({ area, message }) => (
    <Notice key={area} message={message} />
  ));
}

export function System(): ReactNode {
  // Finished jobs send no event.
  const status = useRead('status', {}, { refetchInterval: 5000 }).data;
  const models = useRead('modelStatus', {}).data?.models ?? [];
  return (
    <Card title={t('overview.system')}>
      {status && (
        <div className="lines">
          <State
            tone={status.search === 'hybrid' ? 'good' : 'warning'}
            name={t('overview.search')}
            link={href('settings', 'models')}
          >
            {t(`overview.search_${status.search}`)}
          </State>
          {models
            .filter(({ state }) => state !== 'ready')
            .map((model) => (
              <a key={model.id} href={href('settings', 'models')}>
                <ModelLine model={model} />
              </a>
            ))}
          <State
            tone={status.backlog > 0 ? 'accent' : 'good'}
            name={t('overview.jobs')}
            link={href('upkeep')}
          >
            {status.backlog > 0 ? t('overview.backlog', { count: status.backlog }) : t('overview.idle')}
          </State>
          <Doors />
        </div>
      )}
    </Card>
  );
}
