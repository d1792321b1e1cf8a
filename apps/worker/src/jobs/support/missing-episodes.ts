/** Says how many of the episodes that a stage was to play are not among its outcomes. */
export function missingEpisodes(
  { tasks, seeds }: { tasks: readonly string[]; seeds: readonly number[] },
  { outcomes }: { outcomes: readonly { task: string; seed: number }[] },
): string | undefined {
  const played = new Set(outcomes.map(({ task, seed }) => `${seed} ${task}`));
  const asked = tasks.flatMap((task) => seeds.map((seed) => `${seed} ${task}`));
  const missing = asked.filter((episode) => !played.has(episode));
  return missing.length > 0 ? `${missing.length} of its ${asked.length} episodes` : undefined;
}
