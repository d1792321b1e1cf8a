export {
  attempt,
  type CheckupFinding,
  checkupFindingSchema,
  failed,
  ok,
  skipped,
  type WorkerPart,
  warning,
  workerParts,
} from "./checkup.ts";
export { coercion } from "./coerce.ts";
export { at, chunk, groupBy, mean, range, sum } from "./collections.ts";
export { counted } from "./counted.ts";
export { type Fields, isFields } from "./fields.ts";
export { errorCode, InputError, messageOf, type Problem } from "./input-error.ts";
export { compareNames, nameSchema, newNameSchema, oneLine } from "./name.ts";
export { unknownValue } from "./nearest.ts";
export { parseSettings } from "./parse-settings.ts";
export { Random } from "./random.ts";
export { requestMessage } from "./request-message.ts";
export { decoderFor } from "./text-decoder.ts";
export { type SentenceToken, type Span, spansOf, stemOf, tokenise, wordsOf } from "./words.ts";
export { yamlLimits } from "./yaml/limits.ts";
export { readYaml } from "./yaml/read.ts";
export { writeYaml } from "./yaml/write.ts";
