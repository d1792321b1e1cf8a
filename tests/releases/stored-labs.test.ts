import { rm } from "node:fs/promises";
import { expect, onTestFinished, test } from "vitest";
import { temporaryFolder } from "../testing/command.ts";
import { expectIntact, expectSignedIn, expectSuccess } from "./expect-working.ts";
import { mustRun } from "./furnish.ts";
import { bearer, startHomeLab } from "./home-lab.ts";
import { listReleases } from "./releases.ts";

// If this fails, add a migration or read the old form too. A stored lab is never made again.
test.for(listReleases())(
  "a lab that version $version stored still works",
  { timeout: 600_000 },
  async ({ backup, facts }) => {
    const env = { TANDEM_HOME: await temporaryFolder() };
    onTestFinished(() => rm(env.TANDEM_HOME, { recursive: true, force: true }));
    await mustRun(["restore", backup], env);
    // It was pruned before it was stored, so whatever goes now is lost data.
    const pruning = JSON.parse(await mustRun(["prune", "--keep-hours", "0", "--json"], env));
    expect(pruning).toMatchObject({ unused: { blobs: 0 }, recent: { blobs: 0 } });

    const lab = await startHomeLab(env);
    onTestFinished(() => lab.stop());
    await expectIntact(lab, facts);
    await expectSignedIn(lab, facts);
    const more = { recipe: "fine-tune", agent: "depot", dataset: "depot-demonstrations", steps: 2 };
    const { id } = await lab.api(bearer(facts.tokens.member), "/experiments", more);
    await expectSuccess(lab, facts, id);
  },
);
