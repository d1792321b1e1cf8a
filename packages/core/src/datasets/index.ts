export { type FormatName, formatNames } from "./formats.ts";
export { type Inspection, inspectDataset, type OpenOptions, openDataset } from "./open-dataset.ts";
export { parsePredictions, readPredictions, toPrediction } from "./predictions.ts";
export type { DataFile, DatasetSource, ReadOptions, SourceStep } from "./source.ts";
export { warningTallySchema } from "./warnings.ts";
