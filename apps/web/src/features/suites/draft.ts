import {
  decoderFor,
  InputError,
  isFields,
  messageOf,
  readYaml,
  writeYaml,
  yamlLimits,
} from "@tandem/core/common";
import { type OwnSuite, parseSuite } from "@tandem/core/environments";
import { type LaunchSettings, valueAt, withValue } from "#features/launch/draft.ts";

/** What the form's boxes hold, by the setting's path. Only wordings and queries have several. */
export type Texts = Record<string, string[]>;

/** The suite's own settings, or one task's. */
interface Part {
  texts: Texts;
  /** What the boxes were filled from. It stands wherever they are left as they were. */
  loaded?: LaunchSettings;
}

export interface SuiteDraft {
  suite: Part;
  tasks: Part[];
}

/** How a setting is shown in boxes, and read from those that are not blank. */
interface Codec {
  show(value: unknown): string[];
  read(texts: string[]): unknown;
}

const listOf = (value: unknown): string[] => [value ?? ""].flat().map(String);

const plain: Codec = { show: listOf, read: (texts) => (texts.length > 1 ? texts : texts[0]) };

/** These texts are matched without regard to line breaks, so one that has some takes one line. */
const lines: Codec = {
  show: (value) => [
    listOf(value)
      .map((text) => text.replace(/[\r\n]+/g, " "))
      .join("\n"),
  ],
  read: ([text]) => text?.split("\n").filter((line) => line.trim()),
};

const pairs: Codec = {
  show: (value) => [
    Object.entries(isFields(value) ? value : {})
      .map(([key, each]) => writeYaml({ [key]: each }, "flow").replace(/^\{\s+|\s\}\n$/g, ""))
      .join("\n"),
  ],
  read: ([text = ""]) => readYaml(text),
};

const yaml: Codec = {
  show: (value) => [value === undefined ? "" : writeYaml(value).trimEnd()],
  read: ([text = ""]) => readYaml(text),
};

/** A URL, or a request in braces. */
const request: Codec = {
  show: (value) => (isFields(value) ? [JSON.stringify(value)] : listOf(value)),
  read: ([text]) => (text && /^\s*\{.*:/.test(text) ? readYaml(text) : text),
};

const suiteCodecs = {
  name: plain,
  site: plain,
  reset: request,
  state: pairs,
  maxSteps: plain,
  parallel: plain,
  "forbidden.controls": lines,
  "forbidden.urls": lines,
  values: pairs,
  files: pairs,
};

const taskCodecs = {
  name: plain,
  start: plain,
  instruction: plain,
  testInstruction: plain,
  values: pairs,
  "check.urlIncludes": plain,
  "check.textVisible": lines,
  "check.fields": pairs,
  "check.download": pairs,
  "check.textAbsent": lines,
  "check.state": plain,
  "check.answer": yaml,
  mayChange: yaml,
  giveUp: plain,
  solution: yaml,
};

function partOf(loaded: LaunchSettings, codecs: Record<string, Codec>): Part {
  const texts = Object.entries(codecs).map(([key, { show }]) => [
    key,
    show(valueAt(loaded, key.split("."))),
  ]);
  return { texts: Object.fromEntries(texts), loaded };
}

export function draftOf({ tasks, ...suite }: OwnSuite): SuiteDraft {
  return {
    suite: partOf(suite, suiteCodecs),
    tasks: tasks.map((task) => partOf(task, taskCodecs)),
  };
}

/** Throws `InputError`. */
export async function draftOfFile(file: File): Promise<SuiteDraft> {
  if (file.size > yamlLimits.bytes)
    throw InputError.at(
      file.name,
      `is larger than the limit of ${yamlLimits.bytes / 2 ** 20} MiB.`,
    );
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text: string;
  try {
    text = decoderFor(bytes).decode(bytes);
  } catch {
    throw InputError.at(file.name, "is not valid UTF-8. Save the file as UTF-8.");
  }
  return draftOf(parseSuite(readYaml(text, file.name, parseSuite)));
}

function settingsOf(
  { texts, loaded = {} }: Part,
  codecs: Record<string, Codec>,
  prefix: string,
): LaunchSettings {
  const shown = partOf(loaded, codecs).texts;
  let settings = loaded;
  for (const [key, { read }] of Object.entries(codecs)) {
    const boxes = texts[key] ?? [""];
    if (JSON.stringify(boxes) === JSON.stringify(shown[key])) continue;
    try {
      settings = withValue(settings, key.split("."), read(boxes.filter((text) => text.trim())));
    } catch (error) {
      throw InputError.at(prefix + key, messageOf(error));
    }
  }
  return settings;
}

/** The suite as its file would have it. The lab checks the rest. Throws `InputError`. */
export function documentOf({ suite, tasks }: SuiteDraft): LaunchSettings {
  return {
    ...settingsOf(suite, suiteCodecs, ""),
    tasks: tasks.map((task, index) => ({
      check: {},
      ...settingsOf(task, taskCodecs, `tasks[${index}].`),
    })),
  };
}
