/** The names by which programs and pages call a server on this machine. */
export const LOOPBACK_NAMES: readonly string[] = ['127.0.0.1', 'localhost', '[::1]'];

/** Whether an address is on this machine. */
export function isLoopback(url: string | URL): boolean {
  const hostname = URL.parse(String(url))?.hostname ?? '';
  return LOOPBACK_NAMES.includes(hostname) || /^127(\.\d+){3}$/.test(hostname);
}
