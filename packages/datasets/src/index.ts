export { readDocument } from "./files/document.ts";
export { encodePng, imageSize, refuseHugeImage } from "./files/image.ts";
export { limits } from "./files/limits.ts";
export { openPath } from "./files/open-path.ts";
export { tooLarge } from "./files/text.ts";
export { isHidden, type TreeFile } from "./files/tree.ts";
export { type FormatName, formatNames } from "./formats.ts";
export {
  type Inspection,
  type InspectOptions,
  inspectDataset,
  openDataset,
} from "./open-dataset.ts";
export { parsePredictions, readPredictions, toPrediction } from "./predictions.ts";
export { DatasetSource } from "./source.ts";
export { warningTallySchema } from "./warnings.ts";
