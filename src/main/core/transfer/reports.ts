import type { Core } from '../core.ts';
import type { Report } from './intake.ts';

/** Release 0.1.0 wrapped this list in a string of JSON each time that it erased a project. */
function unwrap(projects: string | string[]): string[] {
  if (typeof projects !== 'string') return projects;
  const inner = JSON.parse(projects) as string[];
  return inner.flatMap((item) => (/^\[(?:".*")?\]$/s.test(item) ? unwrap(item) : item));
}

export function parseReport(json: string): Report {
  const report = JSON.parse(json) as Report;
  return { ...report, projects: unwrap(report.projects) };
}

/** Takes an erased project's name out of the reports of imports. One that was about it alone goes. */
export function dropFromReports({ store }: Core, name: string): void {
  for (const row of store.all<{ id: string; report: string; endedAt: number | null }>(
    'SELECT * FROM imports',
  )) {
    const report = parseReport(row.report);
    const projects = report.projects.filter((project) => project !== name);
    if (row.endedAt !== null && projects.length === 0 && report.projects.length > 0)
      store.run('DELETE FROM imports WHERE id = ?', row.id);
    else
      store.run(
        'UPDATE imports SET report = ? WHERE id = ?',
        JSON.stringify({ ...report, projects }),
        row.id,
      );
  }
}
