/** As in `depot/add-supplier@1a2b3c4d`. The hash is of all that the task is, so the id keeps its meaning. */
export function ownTaskId(suite: string, task: string, hash: string): string {
  return `${suite}/${task}@${hash.slice(0, 8)}`;
}

/** Nothing for a built-in task. */
export function ownTaskOf(id: string): { suite: string; name: string } | undefined {
  const [, suite, name] = id.match(/^([^/]+)\/([^/@]+)@[\da-f]{8}$/) ?? [];
  return suite && name ? { suite, name } : undefined;
}
