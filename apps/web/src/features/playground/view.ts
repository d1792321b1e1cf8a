import type { Answer, Api } from "#server/api/root.ts";

export type TaskView = Answer<Api["tasks"]["get"]>;
