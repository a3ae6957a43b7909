import { Ban, Pencil, RefreshCw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Connection } from '../../shared/api/connections.ts';
import { ProjectName } from '../facts/meta.tsx';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { Ago } from '../ui/ago.tsx';
import { Badge } from '../ui/badge.tsx';
import { Copyable } from '../ui/copy.tsx';
import { FormSheet } from '../ui/dialog.tsx';
import { MoreMenu } from '../ui/menu.tsx';
import { Card } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';
import { EditConnection } from './edit-connection.tsx';

/** Each of these destroys a key, which no undo can bring back, so each asks first. */
const KEY_ACTIONS = {
  rotate: { icon: RefreshCw, send: api.rotateConnectionKey },
  revoke: { icon: Ban, send: api.revokeConnectionKey },
  delete: { icon: Trash2, send: api.deleteConnection },
};
type KeyAction = keyof typeof KEY_ACTIONS;

function Last({ label, at }: { label: string; at: string | null }): ReactNode {
  return (
    at && (
      <span>
        {label} <Ago time={at} />
      </span>
    )
  );
}

function ConnectionLine({ connection }: { connection: Connection }): ReactNode {
  const { id, name, project, revoked, dockerUrl, warning } = connection;
  const [mode, setMode] = useState<'edit' | KeyAction>();
  const close = (): void => setMode(undefined);
  const commands = [
    { label: t('connect.editConnection'), icon: Pencil, run: () => setMode('edit') },
    ...(Object.keys(KEY_ACTIONS) as KeyAction[])
      .filter((action) => !(revoked && action === 'revoke'))
      .map((action) => ({
        label: t(`connect.${action}`),
        icon: KEY_ACTIONS[action].icon,
        run: () => setMode(action),
      })),
  ];
  return (
    <li>
      <div className="stack tight grow">
        <div className="row">
          <strong className="clip">{name}</strong>
          <span className="clip muted grow">{connection.upstream}</span>
          {revoked && <Badge tone="danger">{t('connect.revoked')}</Badge>}
          {connection.private && <Badge>{t('term.private')}</Badge>}
          {!connection.record && <Badge tone="warning">{t('connect.notRecording')}</Badge>}
          {!connection.inject && <Badge tone="warning">{t('connect.notInjecting')}</Badge>}
          <MoreMenu commands={commands} />
        </div>
        {!revoked && <Copyable text={connection.clientUrl} label={t('connect.copyAddress')} />}
        {!revoked && dockerUrl && <Copyable text={dockerUrl} label={t('connect.copyDocker')} />}
        <Notice message={warning?.message} />
        <div className="meta wrap">
          <ProjectName project={project?.name ?? t('connect.fromRequest')} />
          {!connection.lastRequestAt && <span>{t('overview.noRequest')}</span>}
          <Last label={t('connect.lastRequest')} at={connection.lastRequestAt} />
          <Last label={t('connect.lastRecorded')} at={connection.lastRecordedAt} />
          <Last label={t('connect.lastInjected')} at={connection.lastInjectedAt} />
        </div>
      </div>
      {mode === 'edit' && <EditConnection connection={connection} onClose={close} />}
      {mode && mode !== 'edit' && (
        <FormSheet
          title={t(`connect.${mode}`)}
          action={t(`connect.${mode}`)}
          isDanger
          onSubmit={() => KEY_ACTIONS[mode].send({ id })}
          onClose={close}
        >
          <p className="muted">{t('connect.keyWarning', { name })}</p>
        </FormSheet>
      )}
    </li>
  );
}

export function Connections(): ReactNode {
  const connections = useRead('listConnections', {}).data?.connections ?? [];
  if (connections.length === 0) return null;
  return (
    <Card title={t('connect.addresses')} hint={t('connect.addressesHint')}>
      <ul className="lines roomy">
        {connections.map((connection) => (
          <ConnectionLine key={connection.id} connection={connection} />
        ))}
      </ul>
    </Card>
  );
}
