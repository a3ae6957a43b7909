import { openTestCore } from '../support/core.ts';

/** A core, with a way to say a turn in its project "shop" and to list its facts, oldest first. */
export function openChat(options?: { withModel: boolean }) {
  const opened = openTestCore(options);
  let count = 0;
  const say = async (
    text: string,
    { role = 'user', name = undefined as string | undefined, id = 'chat', end = false } = {},
  ) => {
    opened.clock.now += 1000;
    await opened.api.record({ project: 'shop', id, turns: [{ id: ++count, role, name, text }], end });
    await opened.settle();
  };
  const facts = async () => (await opened.api.listFacts({ sort: 'created' })).facts.toReversed();
  return { ...opened, say, facts };
}
