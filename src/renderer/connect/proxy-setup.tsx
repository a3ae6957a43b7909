import { type ReactNode, useState } from 'react';
import type { ProxyClient } from '../../shared/api/clients.ts';
import type { Connection } from '../../shared/api/connections.ts';
import { PRESETS } from '../../shared/presets.ts';
import { translateMessage } from '../language/service.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { useProject } from '../shell/view.ts';
import { Button } from '../ui/button.tsx';
import { Choice } from '../ui/choice.tsx';
import { Copyable } from '../ui/copy.tsx';
import { Field } from '../ui/fields.tsx';
import { ProjectField } from '../ui/project-field.tsx';
import { Fault, Loaded } from '../ui/states.tsx';
import { useSubmit } from '../ui/use-submit.ts';

const CUSTOM = 'custom';

export function NewAddress({
  clientName,
  onCreate,
}: {
  clientName: string;
  onCreate(id: string): void;
}): ReactNode {
  const [name, setName] = useState(clientName);
  const [preset, setPreset] = useState('openai');
  const [custom, setCustom] = useState('');
  const [project, setProject] = useState(useProject());
  const { submit, pending, fault } = useSubmit(async () => {
    onCreate(
      (await api.createConnection({ name, project, upstream: preset === CUSTOM ? custom : preset })).id,
    );
  });
  const providers = [
    ...PRESETS.map(({ id, label }) => ({ value: id, label })),
    { value: CUSTOM, label: t('connect.custom') },
  ];
  return (
    <form className="stack" onSubmit={submit}>
      <div className="columns">
        <div className="field">
          <span>{t('connect.provider')}</span>
          <Choice label={t('connect.provider')} value={preset} options={providers} onChange={setPreset} />
        </div>
        {preset === CUSTOM && (
          <Field
            label={t('connect.upstream')}
            placeholder="https://"
            value={custom}
            onChange={setCustom}
            required
          />
        )}
        <ProjectField value={project} anyLabel={t('connect.fromRequest')} onChange={setProject} />
        <Field label={t('connect.name')} value={name} onChange={setName} required />
      </div>
      <Fault message={fault} />
      <div className="row">
        <Button type="submit" look="primary" isPending={pending}>
          {t('connect.create')}
        </Button>
      </div>
    </form>
  );
}

function Guide({
  id,
  connection: { baseUrl, upstream },
}: {
  id: ProxyClient;
  connection: Connection;
}): ReactNode {
  return (
    <Loaded query={useRead('clientSettings', { id, baseUrl, upstream })}>
      {({ where, settings, notes }) => (
        <>
          <p>{translateMessage(where)}</p>
          {settings.map(({ label, value }) => (
            <div key={label} className="field">
              <span>{translateMessage(label)}</span>
              <Copyable text={value} label={t('connect.copyValue', { label: translateMessage(label) })} />
            </div>
          ))}
          {notes.map((note) => (
            <small key={note}>{translateMessage(note)}</small>
          ))}
        </>
      )}
    </Loaded>
  );
}

/** What to paste where: a known client's own fields, or else the bare address. */
export function AddressToPaste({
  client,
  connection,
}: {
  client?: ProxyClient;
  connection: Connection;
}): ReactNode {
  if (client) return <Guide id={client} connection={connection} />;
  return (
    <>
      <p className="muted">{t('connect.addressHint')}</p>
      <Copyable text={connection.clientUrl} label={t('connect.copyAddress')} />
    </>
  );
}
