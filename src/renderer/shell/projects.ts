import { useRead } from '../service/read.ts';
import type { Option } from '../ui/choice.tsx';
import { useProject } from './view.ts';

/** The project of requests that name none. */
export const GENERAL = 'general';

export function useProjectOptions(): Option<string>[] {
  const projects = useRead('listProjects', {}).data?.projects ?? [];
  return projects.map(({ id, name }) => ({ value: id, label: name }));
}

/** For what needs exactly one project: the one picked there, or else the switcher's, or else the largest. */
export function useOneProject(picked?: string): string | undefined {
  const shown = useProject();
  const projects = useRead('listProjects', {}).data?.projects ?? [];
  const [largest] = projects.toSorted((a, b) => b.facts - a.facts);
  return projects.find(({ id }) => id === picked)?.id ?? shown ?? largest?.id;
}
