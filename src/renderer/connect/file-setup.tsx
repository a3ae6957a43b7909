import { type ReactNode, useState } from 'react';
import type { ClientState, FileChange, FileClient } from '../../shared/api/clients.ts';
import { translateMessage } from '../language/service.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { attempt } from '../service/write.ts';
import { Button } from '../ui/button.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { notify } from '../ui/toasts.ts';

const LINE_TONES: Record<string, string> = { '+': 'good', '-': 'danger', '@': 'muted' };

function FileDiff({ change: { path, diff } }: { change: FileChange }): ReactNode {
  return (
    <details className="boxed file-diff">
      <summary>
        <code>{path}</code>
      </summary>
      <pre>
        {diff.split('\n').map((line, index) => (
          <div key={index} className={LINE_TONES[line.charAt(0)]}>
            {line}
          </div>
        ))}
      </pre>
    </details>
  );
}

function Preview({ id, onConnect }: { id: FileClient; onConnect(): Promise<unknown> }): ReactNode {
  return (
    <Loaded query={useRead('previewClient', { id })}>
      {({ changes }) => (
        <>
          <p className="muted">{t('connect.filesHint')}</p>
          {changes.map((change) => (
            <FileDiff key={change.path} change={change} />
          ))}
          <div className="row">
            <Button look="primary" onPress={onConnect}>
              {t('connect.connect')}
            </Button>
          </div>
        </>
      )}
    </Loaded>
  );
}

/** Some problems are the user's to mend, and connecting again would change nothing. */
function Repair({ id, onPress }: { id: FileClient; onPress(): Promise<unknown> }): ReactNode {
  const changes = useRead('previewClient', { id }, { topics: ['connections'] }).data?.changes ?? [];
  return changes.length > 0 && <Button onPress={onPress}>{t('connect.repair')}</Button>;
}

/** For the clients whose settings files Carryover edits. */
export function FileSetup({
  id,
  client: { name, connected, problem },
}: {
  id: FileClient;
  client: ClientState;
}): ReactNode {
  const [notes, setNotes] = useState<string[]>([]);
  const connect = async (): Promise<void> =>
    setNotes((await attempt(api.connectClient({ id })))?.notes ?? []);
  const disconnect = async (): Promise<void> => {
    if (await attempt(api.disconnectClient({ id })))
      notify({ message: t('connect.disconnected', { name }), undo: connect });
  };
  if (!connected) return <Preview id={id} onConnect={connect} />;
  return (
    <>
      <p className="muted">{t('connect.isSetUp', { name })}</p>
      <Notice message={problem} />
      {notes
        .filter((note) => note !== problem)
        .map((note) => (
          <p key={note} className="quote">
            {translateMessage(note)}
          </p>
        ))}
      <div className="row">
        {problem && <Repair id={id} onPress={connect} />}
        <Button onPress={disconnect}>{t('connect.disconnect')}</Button>
      </div>
    </>
  );
}
