import { apiClient } from "#ui/api-client.ts";

const accepts = ({ notice }: { notice: string | null }): boolean =>
  notice === null || confirm(`${notice}\n\nGo on under this name?`);

/** Asks the person before a name is taken over. True if it is free, or they agree. */
export async function confirmName(
  request: Parameters<typeof apiClient.names.check.query>[0],
): Promise<boolean> {
  return accepts(await apiClient.names.check.query(request));
}

export async function confirmExperiment(experiment: Record<string, unknown>): Promise<boolean> {
  return accepts(await apiClient.names.checkExperiment.mutate(experiment));
}
