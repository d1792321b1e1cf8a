import { z } from "zod";
import { defineRecipe } from "./recipe.ts";

export const testEndpointRecipe = defineRecipe({
  summary: "Find what an endpoint's server supports, and calibrate its coordinates.",
  settings: z.strictObject({ model: z.string() }),
  references: ({ model }) => ({ models: { model } }),
  async run(lab, { model }) {
    await lab.testEndpoint(`Test ${lab.experimentName}`, { model });
    return { agent: null, metrics: {} };
  },
});
