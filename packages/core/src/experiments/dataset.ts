import { z } from "zod";

/** A blob that holds whole episodes: gzipped JSON Lines of steps, ordered by episode and index. */
export const shardSchema = z.object({
  blob: z.string(),
  episodes: z.number().int(),
  steps: z.number().int(),
});
export type Shard = z.infer<typeof shardSchema>;

/** A dataset's content. */
export const manifestSchema = z.object({ splits: z.record(z.string(), z.array(shardSchema)) });
export type Manifest = z.infer<typeof manifestSchema>;

const counts = z.record(z.string(), z.number().int());

export const datasetStatisticsSchema = z.object({
  episodes: z.number().int(),
  steps: z.number().int(),
  stepsWithImage: z.number().int(),
  stepsWithElements: z.number().int(),
  stepsWithStepInstruction: z.number().int(),
  actionTypes: counts,
  /** Steps by tag and value. Only a tag's most common values are kept. */
  tags: z.record(z.string(), counts),
});
export type DatasetStatistics = z.infer<typeof datasetStatisticsSchema>;

export interface Dataset {
  id: string;
  name: string;
  /** The protocol that scores it unless another is asked for. */
  protocol: string;
  manifest: Manifest;
  /** The live tasks that its episodes were played on. */
  tasks: readonly string[];
  /** By split. */
  statistics: Record<string, DatasetStatistics>;
}
