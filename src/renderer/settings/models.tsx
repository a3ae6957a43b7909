import type { ReactNode } from 'react';
import type { LocalModelStatus } from '../../shared/api/models.ts';
import { formatBytes } from '../language/format.ts';
import { translateMessage } from '../language/service.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { attempt } from '../service/write.ts';
import { Badge, Dot } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Card } from '../ui/page.tsx';
import { Fault } from '../ui/states.tsx';
import { notify } from '../ui/toasts.ts';
import { SettingRow } from './row.tsx';

/** Reachable from mainland China. Files from a mirror are checked against the same pinned hashes. */
const MIRROR = 'https://hf-mirror.com';

export function ModelLine({
  model: { id, role, state, multilingual, done, total },
}: {
  model: LocalModelStatus;
}): ReactNode {
  const name = t(`settings.role_${role}`);
  return (
    <>
      <Dot tone={state === 'ready' ? 'good' : state === 'failed' ? 'danger' : 'accent'} />
      <span className="clip grow">
        {name} <span className="muted">{id}</span>
      </span>
      {!multilingual && <Badge tone="warning">{t('settings.englishOnly')}</Badge>}
      {state === 'downloading' && <progress className="short" aria-label={name} value={done} max={total} />}
      <span className="muted figure">
        {state === 'downloading'
          ? `${formatBytes(done)} / ${formatBytes(total)}`
          : t(`settings.state_${state}`)}
      </span>
    </>
  );
}

export function ModelState(): ReactNode {
  const status = useRead('modelStatus', {}, { refetchInterval: 3000 }).data;
  if (!status) return null;
  const { models, index } = status;
  const rebuild = async (): Promise<void> => {
    if (await attempt(api.rebuildIndexes())) notify({ message: t('settings.rebuilding') });
  };
  const retry = models.some(({ state }) => state === 'failed') && (
    <>
      <Button onPress={() => attempt(api.changeSettings({ model_mirror: MIRROR }))}>
        {t('settings.useMirror', { host: new URL(MIRROR).host })}
      </Button>
      <Button onPress={() => attempt(api.retryModels())}>{t('common.retry')}</Button>
    </>
  );
  return (
    <Card
      title={t('settings.modelState')}
      hint={retry ? t('settings.failedHint') : undefined}
      actions={retry}
    >
      <div className="lines">
        {models.map((model) => (
          <div key={model.id} className="setting">
            <ModelLine model={model} />
            {model.error && (
              <div className="below">
                <Fault message={translateMessage(model.error)} />
              </div>
            )}
          </div>
        ))}
        <div>
          <Dot tone={!index.model ? 'warning' : index.waiting > 0 ? 'accent' : 'good'} />
          <span className="grow">{t('settings.index')}</span>
          <span className="muted">
            {index.waiting > 0
              ? t('settings.indexWaiting', { count: index.waiting })
              : t(index.model ? 'overview.idle' : 'overview.search_keyword')}
          </span>
          <Button onPress={rebuild}>{t('settings.rebuild')}</Button>
        </div>
      </div>
    </Card>
  );
}

export function LlmMeter(): ReactNode {
  const meter = useRead('llmMeter', {}).data;
  if (!meter || meter.provider === 'off') return null;
  const { today, days, dailyTokens: cap, problem } = meter;
  const test = async (): Promise<void> => {
    const result = await attempt(api.testLlm());
    if (result) notify({ message: translateMessage(result.message), tone: result.ok ? undefined : 'danger' });
  };
  return (
    <SettingRow
      name={t('settings.meter')}
      hint={t('settings.meterValue', { tokens: today.tokens, calls: today.calls, cap })}
      fault={problem && translateMessage(problem)}
      below={
        <>
          <progress aria-label={t('settings.meter')} value={today.tokens} max={cap} />
          <small>
            {t('settings.meterMonth', { tokens: days.reduce((sum, day) => sum + day.tokens, 0) })}
          </small>
        </>
      }
    >
      <Button onPress={test}>{t('settings.test')}</Button>
    </SettingRow>
  );
}
