import { FileUp, ScanSearch } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type DropItem, DropZone, FileTrigger } from 'react-aria-components';
import type { Output } from '../../shared/api/index.ts';
import { formatBytes } from '../language/format.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { upload } from '../service/files.ts';
import { attempt } from '../service/write.ts';
import { Button } from '../ui/button.tsx';
import { PathField } from '../ui/fields.tsx';
import { Card } from '../ui/page.tsx';
import { Fault } from '../ui/states.tsx';
import { notify } from '../ui/toasts.ts';
import { useSubmit } from '../ui/use-submit.ts';
import { type DryRun, ImportPreview } from './preview.tsx';

type Histories = Output<'findHistories'>['histories'];

function Found({
  histories,
  onPreview,
}: {
  histories: Histories;
  onPreview(path: string): unknown;
}): ReactNode {
  if (histories.length === 0) return <p className="muted">{t('transfer.foundNothing')}</p>;
  return (
    <ul className="lines boxed">
      {histories.map(({ format, path, files, bytes }) => (
        <li key={path}>
          <div className="grow">
            <strong>{t(`transfer.format_${format}`)}</strong>
            <small>{path}</small>
          </div>
          <small>{t('transfer.found', { count: files, size: formatBytes(bytes) })}</small>
          <Button onPress={() => onPreview(path)}>{t('transfer.preview')}</Button>
        </li>
      ))}
    </ul>
  );
}

export function Import(): ReactNode {
  const [typed, setTyped] = useState('');
  const [histories, setHistories] = useState<Histories>();
  const [dryRun, setDryRun] = useState<DryRun>();
  const [isUploading, setUploading] = useState(false);

  const preview = async (path: string, project?: string): Promise<void> => {
    const request = { path, project };
    setDryRun({ id: (await api.startImport({ ...request, dryRun: true })).id, request });
  };
  const previewFile = async (file?: File): Promise<void> => {
    if (!file) return;
    setUploading(true);
    await attempt(upload(file).then(preview));
    setUploading(false);
  };
  const previewDrop = async (items: DropItem[]): Promise<void> => {
    const [item, another] = items.filter(({ kind }) => kind !== 'text');
    if (item?.kind === 'file' && !another) await previewFile(await item.getFile());
    else notify({ message: t('transfer.dropOne'), tone: 'danger' });
  };
  // A file manager's "copy as path" adds quotes.
  const { submit, pending, fault } = useSubmit(() => preview(typed.trim().replace(/^(["'])(.*)\1$/, '$2')));

  return (
    <Card title={t('transfer.import')} hint={t('transfer.importHint')}>
      <div className="stack inset">
        <DropZone className="drop" aria-label={t('transfer.drop')} onDrop={({ items }) => previewDrop(items)}>
          <strong>{t('transfer.drop')}</strong>
          <small>{t('transfer.formats')}</small>
          <div className="row">
            <FileTrigger onSelect={(files) => previewFile(files?.[0])}>
              <Button look="primary" icon={FileUp} isPending={isUploading}>
                {t('transfer.chooseFile')}
              </Button>
            </FileTrigger>
            <Button
              icon={ScanSearch}
              onPress={async () => setHistories((await attempt(api.findHistories()))?.histories)}
            >
              {t('transfer.scan')}
            </Button>
          </div>
        </DropZone>
        {histories && <Found histories={histories} onPreview={(path) => attempt(preview(path))} />}
        <form className="import-path" onSubmit={submit}>
          <PathField
            kinds={['file', 'folder']}
            label={t('transfer.path')}
            value={typed}
            onChange={setTyped}
            required
          />
          <Button type="submit" isPending={pending}>
            {t('transfer.preview')}
          </Button>
        </form>
        <Fault message={fault} />
      </div>
      {dryRun && (
        <ImportPreview
          dryRun={dryRun}
          onProject={(project) => attempt(preview(dryRun.request.path, project))}
          onClose={() => setDryRun(undefined)}
        />
      )}
    </Card>
  );
}
