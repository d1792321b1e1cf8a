import { budgetSchema } from "../../llm/index.ts";

export const budgetSetting = budgetSchema
  .prefault({})
  .describe("For endpoints: the run stops when it has spent this, and resumes once it is raised.");
