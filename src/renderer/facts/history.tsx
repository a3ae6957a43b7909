import { ArrowRight, RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Fact, Version } from '../../shared/api/facts.ts';
import type { Project } from '../../shared/api/projects.ts';
import { formatPercent } from '../language/format.ts';
import { translateReason } from '../language/service.ts';
import { t } from '../language/translate.ts';
import { api } from '../service/api.ts';
import { useRead } from '../service/read.ts';
import { change } from '../service/write.ts';
import { Ago } from '../ui/ago.tsx';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { WordDiff } from '../ui/word-diff.tsx';

/** A version's fields besides its text, by label, in words. */
function describe(version: Version, projects: Project[]): Record<string, string> {
  const project = projects.find(({ id }) => id === version.projectId)?.name;
  return {
    [t('term.status')]: t(`term.status_${version.status}`),
    [t('facts.appliesTo')]: project ?? t(`term.scope_${version.scope}`),
    [t('term.kind')]: t(`term.kind_${version.kind}`),
    [t('term.persistence')]: t(`term.persistence_${version.persistence}`),
    [t('term.pinned')]: t(version.pinned ? 'facts.yes' : 'facts.no'),
    [t('term.key')]: version.key ?? t('common.none'),
    [t('term.tags')]: version.tags.join(', ') || t('common.none'),
    [t('term.confidence')]: formatPercent(version.confidence),
  };
}

function Changes({ before, after }: { before: Version; after: Version }): ReactNode {
  const projects = useRead('listProjects', {}).data?.projects ?? [];
  const was = describe(before, projects);
  const changed = Object.entries(describe(after, projects)).filter(([label, value]) => was[label] !== value);
  return (
    <>
      {before.text !== after.text && <WordDiff before={before.text} after={after.text} />}
      {changed.map(([label, value]) => (
        <p key={label} className="meta">
          <span className="fixed">{label}</span>
          <span className="clip">{was[label]}</span>
          <ArrowRight />
          <strong className="clip">{value}</strong>
        </p>
      ))}
    </>
  );
}

function Entry({ fact, entry, before }: { fact: Fact; entry: Version; before?: Version }): ReactNode {
  const { version } = entry;
  const rollBack = (): Promise<boolean> =>
    change(t('facts.rolledBack', { version }), api.rollbackFact({ id: fact.id, version }));
  return (
    <li>
      <div className="row">
        <strong className="figure">{t('facts.version', { version })}</strong>
        <small className="grow">
          <Ago time={entry.at} />
        </small>
        {version === fact.version ? (
          <Badge tone="accent">{t('facts.current')}</Badge>
        ) : (
          <Button look="quiet" icon={RotateCcw} label={t('facts.rollBackTo', { version })} onPress={rollBack}>
            {t('facts.rollBack')}
          </Button>
        )}
      </div>
      <small className="prose">
        {t(`term.author_${entry.author}`)} · {translateReason(entry.reason)}
      </small>
      {before ? (
        <Changes before={before} after={entry} />
      ) : (
        fact.version > 1 && <p className="prose">{entry.text}</p>
      )}
    </li>
  );
}

export function History({ fact }: { fact: Fact }): ReactNode {
  return (
    <Section title={t('facts.history')}>
      <Loaded query={useRead('factVersions', { id: fact.id })}>
        {({ versions }) => (
          <ol className="timeline">
            {versions
              .map((entry, index) => (
                <Entry key={entry.version} fact={fact} entry={entry} before={versions[index - 1]} />
              ))
              .reverse()}
          </ol>
        )}
      </Loaded>
    </Section>
  );
}
