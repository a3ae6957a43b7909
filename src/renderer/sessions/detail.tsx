import type { ReactNode } from 'react';
import type { Output } from '../../shared/api/index.ts';
import type { Turn } from '../../shared/api/sessions.ts';
import { FactLine } from '../facts/meta.tsx';
import { translateMessage } from '../language/service.ts';
import { t } from '../language/translate.ts';
import { usePages } from '../service/read.ts';
import { href } from '../shell/route.ts';
import { Button, CommandButton } from '../ui/button.tsx';
import { Section } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { SessionHeading, undoSessionCommand } from './heading.tsx';
import { Summary } from './summary.tsx';
import { TurnView } from './turn.tsx';

const PAGE = 60;

const turnsOf = (page: Output<'getSession'>): Turn[] => page.turns;
const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'center' });

function Learned({ session, facts, withheld }: Output<'getSession'>): ReactNode {
  return (
    <>
      <Section
        title={t('sessions.facts')}
        actions={facts.length > 0 && <CommandButton look="quiet" command={undoSessionCommand(session.id)} />}
      >
        {facts.length === 0 ? (
          <p className="muted">{t('sessions.noFacts')}</p>
        ) : (
          <div className="lines boxed">
            {facts.map((fact) => (
              <FactLine key={fact.id} fact={fact} />
            ))}
          </div>
        )}
      </Section>
      {withheld.length > 0 && (
        <Section title={t('sessions.withheld')}>
          {withheld.map(({ text, reason }) => (
            <blockquote key={text} className="quote">
              <p>{text}</p>
              <small>{translateMessage(reason)}</small>
            </blockquote>
          ))}
        </Section>
      )}
    </>
  );
}

export function SessionDetail({ id, turn: marked }: { id: string; turn?: string }): ReactNode {
  const pages = usePages('getSession', { id, around: marked, limit: PAGE }, turnsOf);
  return (
    <Loaded query={pages}>
      {({ first, items }) => (
        <div className="scroll">
          <div className="sections">
            <SessionHeading session={first.session} />
            <Summary session={first.session} />
            <Learned {...first} />
            <Section
              title={t('sessions.transcript')}
              actions={
                marked &&
                items.length < first.session.turnCount && (
                  <a className="link" href={href('sessions', id)}>
                    {t('sessions.fromStart')}
                  </a>
                )
              }
            >
              <ol className="turns boxed">
                {items.map((turn) => (
                  <TurnView
                    key={turn.id}
                    ref={turn.id === marked ? reveal : undefined}
                    turn={turn}
                    isMarked={turn.id === marked}
                    shownLength={1500}
                  />
                ))}
              </ol>
              {pages.hasMore && (
                <div className="row">
                  <Button onPress={pages.more}>{t('sessions.moreTurns')}</Button>
                </div>
              )}
            </Section>
          </div>
        </div>
      )}
    </Loaded>
  );
}
