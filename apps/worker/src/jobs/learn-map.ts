import { fromOnnx, withMap } from "@tandem/compact";
import { at, InputError } from "@tandem/core/common";
import { placeholdersIn } from "@tandem/core/environments";
import { type Discovery, discoverySchema, edited, templatesOf } from "@tandem/core/learning";
import { type Chat, nameSkills, reword } from "@tandem/core/llm";
import {
  childOf,
  getJson,
  getModel,
  MissingBlobError,
  putJson,
  saveModel,
  weightsOf,
} from "@tandem/db";
import { compactContents } from "../models/compact/trainer.ts";
import { endpointChat } from "../models/endpoint/backend.ts";
import { oneJob } from "./handler.ts";

const REWORDINGS = 6;

const slotsOf = (wording: string): string => placeholdersIn(wording).sort().join();

/** The endpoint is told the steps, and the paths and field names of what changed. */
async function named(discovery: Discovery, chat: Chat): Promise<Discovery> {
  const { map, accounts } = discovery;
  const names = await nameSkills(
    chat,
    accounts.map(({ steps, changes, writes }) => {
      const changed = changes.map(
        ({ kind, path, fields }) =>
          `${kind} ${path} (${fields.map(({ name }) => name).join(", ")})`,
      );
      return { steps, effect: [...changed, ...writes].join("; ") };
    }),
  );
  const rename = accounts.flatMap(({ id }, index) => (names[index] ? [[id, names[index]]] : []));
  // The app's own words for a skill still tell that it is meant.
  const skills = map.skills.map((skill) => ({
    ...skill,
    wordings: [skill.name],
  }));
  return edited(
    { ...discovery, map: { ...map, skills } },
    { rename: Object.fromEntries(rename), drop: [] },
  );
}

async function reworded(discovery: Discovery, chat: Chat): Promise<Discovery> {
  const { map } = discovery;
  const templates = discovery.drafts.map((draft) =>
    at(
      templatesOf(
        draft,
        at(
          map.skills.filter(({ id }) => id === draft.skill),
          0,
        ),
      ),
      0,
    ),
  );
  const written = await reword(chat, templates, REWORDINGS);
  const drafts = discovery.drafts.map((draft, index) => ({
    ...draft,
    wordings: at(written, index).filter((each) => slotsOf(each) === slotsOf(at(templates, index))),
  }));
  const skills = map.skills.map((skill) => {
    // Every third is a test wording of the suite, which the agent must not have seen.
    const own = drafts.flatMap((draft) =>
      draft.skill === skill.id ? draft.wordings.filter((_, place) => place % 3 !== 2) : [],
    );
    return {
      ...skill,
      wordings: [...skill.wordings, ...own.map((each) => each.replace(/"?\{[^{}]*\}"?/g, ""))],
    };
  });
  return { ...discovery, drafts, map: { ...map, skills } };
}

export const learnMap = oneJob("learnMap", async (input, context) => {
  const { store, stageKey, requestKey } = context;
  const { rename, drop, rewriter, confidence } = input;
  const found = await getJson(store.blobs, input.discovery, discoverySchema).catch(
    (error: unknown) => {
      if (!(error instanceof MissingBlobError)) throw error;
      throw InputError.at("map", "this lab has no such map. Its run may have been deleted.");
    },
  );
  if (found.setting.site !== input.site)
    throw InputError.at(
      "map",
      `is of ${found.setting.site}, and the suite plays on ${input.site}.`,
    );
  const unknown = [...Object.keys(rename), ...drop].find(
    (id) => !found.map.skills.some((skill) => skill.id === id),
  );
  if (unknown !== undefined) throw InputError.at("map", `has no skill ${JSON.stringify(unknown)}.`);

  const chat = rewriter && (await endpointChat({ store, job: context }, rewriter));
  const kept = edited(chat ? await named(found, chat) : found, { rename, drop });
  const discovery = chat ? await reworded(kept, chat) : kept;

  const parent = await getModel(store.db, input.model);
  const start = fromOnnx(await store.blobs.get(weightsOf(parent)));
  const child = {
    ...childOf(parent),
    ...(await compactContents(store.blobs, withMap(start, discovery.map, confidence))),
    finishes: true,
    repeats: false,
    stageKey,
    device: "cpu",
  };
  return {
    model: await saveModel(store.db, child, requestKey),
    discovery: await putJson(store.blobs, discovery),
  };
});
