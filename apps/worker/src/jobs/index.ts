import type { OperationName } from "@tandem/core/experiments";
import { assessCritic } from "./assess-critic.ts";
import { checkSuite } from "./check-suite.ts";
import { consult } from "./consult.ts";
import { demonstrate } from "./demonstrate.ts";
import { discover } from "./discover.ts";
import { download } from "./download.ts";
import { explore } from "./explore.ts";
import { fineTune } from "./fine-tune.ts";
import type { Handler } from "./handler.ts";
import { importDataset } from "./import-dataset.ts";
import { initialise } from "./initialise.ts";
import { learnMap } from "./learn-map.ts";
import { learnSkills } from "./learn-skills.ts";
import { play } from "./play.ts";
import { predict } from "./predict.ts";
import { reinforce } from "./reinforce.ts";
import { rollout } from "./rollout.ts";
import { score } from "./score.ts";
import { selfPlay } from "./self-play.ts";
import { teach } from "./teach.ts";
import { testEndpoint } from "./test-endpoint.ts";
import { trainCritic } from "./train-critic.ts";
import { update } from "./update.ts";
import { verifyPlans } from "./verify-plans.ts";

export const handlers: { [Name in OperationName]: Handler<Name> } = {
  initialise,
  explore,
  fineTune,
  learnSkills,
  discover,
  learnMap,
  reinforce,
  rollout,
  update,
  verifyPlans,
  predict,
  score,
  download,
  importDataset,
  play,
  teach,
  testEndpoint,
  checkSuite,
  consult,
  demonstrate,
  selfPlay,
  trainCritic,
  assessCritic,
};
