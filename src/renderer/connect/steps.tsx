import { ArrowLeft, Check, LoaderCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type ClientState, fileClient, proxyClient } from '../../shared/api/clients.ts';
import { FactLine } from '../facts/meta.tsx';
import { t } from '../language/translate.ts';
import { useRead } from '../service/read.ts';
import { href, shift, useRoute } from '../shell/route.ts';
import { Ago } from '../ui/ago.tsx';
import { Copyable } from '../ui/copy.tsx';
import { Notice, Skeleton } from '../ui/states.tsx';
import { FileSetup } from './file-setup.tsx';
import { AddressToPaste, NewAddress } from './proxy-setup.tsx';

interface StepProps {
  number: number;
  title: string;
  isDone: boolean;
  children?: ReactNode;
}

function Step({ number, title, isDone, children }: StepProps): ReactNode {
  return (
    <li className="step">
      <span className={isDone ? 'step-mark done' : 'step-mark'}>
        {isDone ? <Check role="img" aria-label={t('connect.stepDone')} /> : number}
      </span>
      <div className="stack grow">
        <h2>{title}</h2>
        {children}
      </div>
    </li>
  );
}

function FirstRequest({ at }: { at?: string | null }): ReactNode {
  return (
    <>
      <p className="muted">{t('connect.sayThis')}</p>
      <Copyable text={t('connect.example')} label={t('connect.copyExample')} />
      <p className="row" role="status">
        {at ? (
          <>
            <a className="link" href={href('activity')}>
              {t('connect.arrived')}
            </a>
            <small>
              <Ago time={at} />
            </small>
          </>
        ) : (
          <>
            <LoaderCircle className="spin accent" />
            {t('connect.waitingRequest')}
          </>
        )}
      </p>
    </>
  );
}

/** From a chosen client to its first remembered fact. Without a client, for any app that takes a base URL. */
export function Steps({ client }: { client?: ClientState }): ReactNode {
  const { item, params } = useRoute();
  const [since] = useState(() => new Date().toISOString());
  const connections = useRead('listConnections', {}).data?.connections;
  // A client that has an address is shown that one again, not asked for a second.
  const connection = connections?.findLast(({ id, name, revoked }) =>
    params.connection
      ? id === params.connection
      : client?.door === 'proxy' && name === client.name && !revoked,
  );
  const learned = (useRead('listFacts', { since, limit: 3 }).data?.facts ?? []).filter(
    ({ status }) => status === 'active' || status === 'pending',
  );
  const isRemembered = learned.some(({ status }) => status === 'active');
  const unremembered = learned.length > 0 ? 'connect.needsReview' : 'connect.waitingFact';
  const fileId = fileClient.safeParse(client?.id).data;
  const isSetUp = fileId ? client?.connected === true : connection !== undefined;
  const requestAt = fileId ? client?.lastActiveAt : connection?.lastRequestAt;

  const setUp = (): ReactNode => {
    if (fileId && client) return <FileSetup id={fileId} client={client} />;
    if (!connections) return <Skeleton />;
    if (connection) {
      return (
        <>
          <AddressToPaste client={proxyClient.safeParse(client?.id).data} connection={connection} />
          <small>
            {t('connect.leadsTo', { upstream: connection.upstream })}{' '}
            <a className="link" href={href('connect', item, { connection: 'new' })}>
              {t('connect.another')}
            </a>
          </small>
        </>
      );
    }
    return (
      <NewAddress
        clientName={client?.name ?? t('connect.myApp')}
        onCreate={(id) => shift(href('connect', item, { connection: id }))}
      />
    );
  };

  return (
    <>
      <a className="row muted back" href={href('connect')}>
        <ArrowLeft />
        {t('connect.back')}
      </a>
      <ol>
        <Step
          number={1}
          title={client ? t('connect.stepConnect', { name: client.name }) : t('connect.stepAddress')}
          isDone={isSetUp}
        >
          {setUp()}
        </Step>
        <Step number={2} title={t('connect.stepRequest')} isDone={isSetUp && Boolean(requestAt)}>
          {isSetUp && <FirstRequest at={requestAt} />}
          <Notice message={connection?.warning?.message} />
        </Step>
        <Step number={3} title={t('connect.stepFact')} isDone={isSetUp && isRemembered}>
          {isSetUp && <p className="muted">{t(isRemembered ? 'connect.remembered' : unremembered)}</p>}
          {isSetUp && learned.length > 0 && (
            <div className="lines boxed">
              {learned.map((fact) => (
                <FactLine key={fact.id} fact={fact} />
              ))}
            </div>
          )}
        </Step>
      </ol>
    </>
  );
}
