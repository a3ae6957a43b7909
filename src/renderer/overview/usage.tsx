import { lazy, type ReactNode, Suspense } from 'react';
import type { Output } from '../../shared/api/index.ts';
import { formatCompact, formatNumber, formatPercent } from '../language/format.ts';
import { t } from '../language/translate.ts';
import { href } from '../shell/route.ts';
import { Card } from '../ui/page.tsx';
import type { ChartProps } from './charts.tsx';

const Chart = lazy(() => import('./charts.tsx'));

type Stats = Output<'stats'>;

function Tile({ label, value, note, link }: Record<'label' | 'value' | 'note' | 'link', string>): ReactNode {
  return (
    <a className="tile" href={link}>
      <span>{label}</span>
      <strong className="figure">{value}</strong>
      <small>{note}</small>
    </a>
  );
}

export function Usage({ stats: { memories, facts, sessions, days } }: { stats: Stats }): ReactNode {
  const sum = (count: 'prompts' | 'hits' | 'tokens'): number =>
    days.reduce((total, day) => total + day[count], 0);
  const prompts = sum('prompts');
  const injected = href('activity', undefined, { injected: 'true' });
  const chart = (hint: string, props: ChartProps): ReactNode => (
    <Card title={props.name} hint={hint}>
      {prompts === 0 ? (
        <p className="chart blank">{t('overview.noPrompts')}</p>
      ) : (
        <Suspense fallback={<div className="chart" />}>
          <Chart {...props} />
        </Suspense>
      )}
    </Card>
  );
  return (
    <>
      <div className="tiles">
        <Tile
          label={t('overview.facts')}
          value={formatNumber(facts.active)}
          note={t('overview.archived', { count: facts.archived })}
          link={href('facts')}
        />
        <Tile
          label={t('overview.summaries')}
          value={formatNumber(memories.summaries)}
          note={t('overview.perSession')}
          link={href('sessions')}
        />
        <Tile
          label={t('overview.turns')}
          value={formatNumber(memories.turns)}
          note={t('overview.inSessions', { count: sessions })}
          link={href('sessions')}
        />
        <Tile
          label={t('overview.hitRate')}
          value={prompts > 0 ? formatPercent(sum('hits') / prompts) : '–'}
          note={t('overview.ofPrompts', { count: prompts })}
          link={href('activity')}
        />
        <Tile
          label={t('overview.tokens')}
          value={formatCompact(sum('tokens'))}
          note={t('overview.inDays', { count: days.length })}
          link={injected}
        />
      </div>
      <div className="columns">
        {chart(t('overview.injectionsHint'), {
          name: t('overview.injections'),
          points: days.map(({ date, injections }) => ({ date, value: injections })),
          format: formatCompact,
        })}
        {chart(t('overview.hitRateHint'), {
          name: t('overview.hitRate'),
          points: days.map((day) => ({
            date: day.date,
            value: day.prompts > 0 ? day.hits / day.prompts : null,
          })),
          format: formatPercent,
          isShare: true,
        })}
      </div>
    </>
  );
}
