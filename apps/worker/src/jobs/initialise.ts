import { createModel } from "../models/compact/index.ts";
import { saveCompactModel } from "../models/save.ts";
import { oneJob } from "./handler.ts";

export const initialise = oneJob(
  "initialise",
  async ({ role, network, seed }, { store, stageKey }) => ({
    model: await saveCompactModel(store, createModel(role, network, seed), {
      stageKey,
      exposure: { tasks: [], splits: [] },
    }),
  }),
);
