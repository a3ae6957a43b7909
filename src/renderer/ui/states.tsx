import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { translateMessage } from '../language/service.ts';
import { t } from '../language/translate.ts';
import { explain, hasCode } from '../service/write.ts';
import { Button } from './button.tsx';

export function Empty(props: {
  icon: LucideIcon;
  title: string;
  hint?: string;
  children?: ReactNode;
}): ReactNode {
  const { icon: Icon, title, hint, children } = props;
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {hint && <p>{hint}</p>}
      {children && <div className="row wrap">{children}</div>}
    </div>
  );
}

export function Fault({ message }: { message?: string | null }): ReactNode {
  if (!message) return null;
  return (
    <p className="fault" role="alert">
      <CircleAlert />
      {message}
    </p>
  );
}

/** A warning in the service's own words. */
export function Notice({ message }: { message?: string }): ReactNode {
  return message && <p className="notice">{translateMessage(message)}</p>;
}

export function Skeleton(): ReactNode {
  return (
    <div className="skeleton" role="progressbar" aria-label={t('common.loading')}>
      <i />
      <i />
      <i />
    </div>
  );
}

/** Shows a read's data once there is some, and until then its loading or failed state. */
export function Loaded<Data>(props: {
  query: Pick<UseQueryResult<Data>, 'data' | 'error'> & { refetch(): unknown };
  children(data: Data): ReactNode;
}): ReactNode {
  const { data, error, refetch } = props.query;
  // What was erased elsewhere must not stay on the screen.
  if (data !== undefined && !hasCode(error, 'not_found')) return props.children(data);
  if (!error) return <Skeleton />;
  return (
    <Empty icon={CircleAlert} title={t('common.loadFailed')} hint={explain(error)}>
      <Button onPress={() => refetch()}>{t('common.retry')}</Button>
    </Empty>
  );
}
