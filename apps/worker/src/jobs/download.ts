import { downloadDataset } from "../importing/hub.ts";
import { Workspace } from "../importing/workspace.ts";
import { oneJob } from "./handler.ts";

export const download = oneJob("download", async (input, { store, runner, progress, warn }) => {
  const { hubUrl, hubToken: accessToken } = runner.config;
  const workspace = await Workspace.open(store.workspaces.open(input.workspace));
  const request = { name: input.hub, entry: input.entry, hubUrl, accessToken };
  return { revision: await downloadDataset(request, workspace, { progress, warn }) };
});
