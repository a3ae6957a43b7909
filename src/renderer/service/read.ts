import {
  type InfiniteData,
  keepPreviousData,
  QueryClient,
  useInfiniteQuery,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useCallback, useMemo } from 'react';
import type { Input, Output, RouteName } from '../../shared/api/index.ts';
import type { Topic } from '../../shared/events.ts';
import { api } from './api.ts';

/** Each route that the dashboard reads, with the topics whose events make its reply stale. */
const READS = {
  status: ['status', 'settings'],
  getSettings: ['settings'],
  digest: ['facts', 'sessions'],
  stats: ['facts', 'sessions', 'receipts', 'settings'],
  listFacts: ['facts', 'projects', 'receipts'],
  getFact: ['facts', 'projects', 'receipts'],
  factVersions: ['facts'],
  factHits: ['receipts'],
  listTags: ['facts'],
  review: ['facts'],
  search: ['sessions'],
  recall: ['facts', 'settings'],
  listReceipts: ['receipts'],
  getReceipt: ['receipts', 'facts'],
  listSessions: ['sessions', 'projects'],
  getSession: ['sessions', 'facts'],
  listProjects: ['projects', 'facts', 'sessions'],
  listConnections: ['connections', 'receipts', 'settings'],
  listClients: ['connections', 'sessions'],
  previewClient: [],
  clientSettings: [],
  modelStatus: ['status', 'settings'],
  // It compares thousands of facts and walks folders, too much to repeat for each change to a fact.
  cleanup: ['upkeep'],
  listUpkeep: ['upkeep'],
  previewUpkeep: [],
  listBackups: ['upkeep'],
  listImports: ['transfer'],
  getImport: ['transfer'],
  reviewImport: ['facts', 'transfer'],
  llmMeter: ['status', 'settings'],
  sampleProject: ['projects', 'facts', 'sessions'],
} satisfies Partial<Record<RouteName, Topic[]>>;

type ReadName = keyof typeof READS;

export const queryClient = new QueryClient({
  // The service is on this machine, so it is there when the network is not.
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false, gcTime: 60_000 },
  },
});

function call<Name extends ReadName>(name: Name, input: object, signal: AbortSignal): Promise<Output<Name>> {
  return (api[name] as (input: object, signal: AbortSignal) => Promise<Output<Name>>)(input, signal);
}

/** Reads again whatever these topics touch; without topics, everything. */
export async function readAgain(topics?: Topic[]): Promise<void> {
  const predicate = ({ meta }: { meta?: Record<string, unknown> }): boolean =>
    !topics || topics.some((topic) => (meta!.topics as Topic[]).includes(topic));
  // A read that is under way may have started before the change.
  await queryClient.cancelQueries({ predicate });
  await queryClient.invalidateQueries({ predicate });
}

interface ReadOptions {
  enabled?: boolean;
  /** Goes on showing the last reply while the input changes. */
  keep?: boolean;
  refetchInterval?: number;
  /** In place of the route's usual ones. */
  topics?: Topic[];
}

export function useRead<Name extends ReadName>(
  name: Name,
  input: Input<Name>,
  { keep, topics = READS[name], ...options }: ReadOptions = {},
): UseQueryResult<Output<Name>> {
  return useQuery({
    queryKey: [name, input],
    meta: { topics },
    queryFn: ({ signal }) => call(name, input, signal),
    // With no topic to say that it is stale, a reply is not worth keeping.
    ...(topics.length === 0 && { gcTime: 0 }),
    placeholderData: keep ? keepPreviousData : undefined,
    ...options,
  });
}

type PagedName = 'listFacts' | 'listReceipts' | 'listSessions' | 'getSession';

export interface Pages<Page, Item> {
  data: { first: Page; items: Item[] } | undefined;
  error: Error | null;
  refetch(): unknown;
  /** Undefined at the end, and while a read is under way. */
  more?(): void;
  hasMore: boolean;
}

/** A route that is read a page at a time. `itemsOf` must keep its identity between renders. */
export function usePages<Name extends PagedName, Item>(
  name: Name,
  input: Input<Name>,
  itemsOf: (page: Output<Name>) => Item[],
): Pages<Output<Name>, Item> {
  type Page = Output<Name>;
  const query = useInfiniteQuery<Page, Error, InfiniteData<Page>, unknown[], string | undefined>({
    queryKey: [name, input, 'pages'],
    meta: { topics: READS[name] },
    queryFn: ({ pageParam, signal }) =>
      call(name, pageParam ? { ...input, cursor: pageParam, around: undefined } : input, signal),
    initialPageParam: undefined,
    getNextPageParam: (page) => (page as Output<PagedName>).next,
    placeholderData: keepPreviousData,
    // Coming back to a list would otherwise read every page that was once scrolled through.
    gcTime: 0,
  });
  const { error, refetch, fetchNextPage, hasNextPage, isFetching } = query;
  const pages = query.data?.pages;
  const data = useMemo(() => pages && { first: pages[0]!, items: pages.flatMap(itemsOf) }, [pages, itemsOf]);
  const more = useCallback(() => void fetchNextPage(), [fetchNextPage]);
  return {
    data,
    error,
    refetch,
    hasMore: hasNextPage,
    more: hasNextPage && !isFetching && !error ? more : undefined,
  };
}
