import type { z } from "zod";
import type { AgentSpec, RegisteredAgent } from "../agents/index.ts";
import type { OwnSuite } from "../environments/index.ts";
import type { Board, Declaration, Effort, OfflineScore, Score } from "../scoring/index.ts";
import type { Dataset } from "./dataset.ts";
import type { CurvePoint } from "./experiment.ts";
import type { InputOf, OperationName, OutputOf } from "./operations/operations.ts";
import type { Report } from "./report.ts";

/** Runs a durable stage, or returns its stored result. The title names it on the run's page. */
export type Stage<Name extends OperationName> = (
  title: string,
  input: InputOf<Name>,
) => Promise<OutputOf<Name>>;

export type Stages = { [Name in OperationName]: Stage<Name> };

/** One stage for each operation. */
export function everyStage(
  stage: <Name extends OperationName>(operation: Name) => Stage<Name>,
): Stages {
  return {
    initialise: stage("initialise"),
    explore: stage("explore"),
    fineTune: stage("fineTune"),
    learnSkills: stage("learnSkills"),
    discover: stage("discover"),
    learnMap: stage("learnMap"),
    reinforce: stage("reinforce"),
    rollout: stage("rollout"),
    update: stage("update"),
    verifyPlans: stage("verifyPlans"),
    predict: stage("predict"),
    score: stage("score"),
    download: stage("download"),
    importDataset: stage("importDataset"),
    consult: stage("consult"),
    demonstrate: stage("demonstrate"),
    selfPlay: stage("selfPlay"),
    trainCritic: stage("trainCritic"),
    assessCritic: stage("assessCritic"),
    play: stage("play"),
    teach: stage("teach"),
    testEndpoint: stage("testEndpoint"),
    checkSuite: stage("checkSuite"),
  };
}

export interface Publication {
  /** An agent that ran here, or the name given with submitted predictions or to an outside agent. */
  entrant: RegisteredAgent | string;
  board: Board;
  /** The name of the metric that ranks. */
  headline: string;
  score: Score | OfflineScore;
  /** An own suite's tasks, to tell whether the agent trained on them. */
  tasks?: readonly string[];
  effort?: Effort;
  declared?: Declaration;
  /** The blob of the predictions, for a result on a dataset. */
  predictions?: string;
  /** Keeps it off the leaderboard, for this reason. */
  unrankedBecause?: string;
}

/** What a recipe works with. A resumed run calls all of it again, so every call is idempotent. */
export interface Lab extends Stages {
  /** What to name an agent or a dataset after. Within a scope, it includes the scope. */
  readonly experimentName: string;
  /** Unique to this experiment and scope, for a stage that no other run may share. */
  readonly runId: string;
  /** The same lab for one part of a run, such as a sweep's variant, whose curves stay apart. */
  within(scope: string): Lab;
  registerAgent(name: string, spec: AgentSpec): Promise<RegisteredAgent>;
  nameDataset(dataset: string, name: string): Promise<void>;
  /** Makes it the newest version of its name. */
  addSuite(suite: OwnSuite): Promise<void>;
  getDataset(id: string): Promise<Dataset>;
  /** Reads a blob that a stage's output names. */
  read<T>(blob: string, schema: z.ZodType<T>): Promise<T>;
  /** Replaces an earlier report of the same title. */
  report(report: Report): Promise<void>;
  publish(publication: Publication): Promise<void>;
  plot(points: readonly CurvePoint[]): Promise<void>;
  log(message: string): Promise<void>;
  warn(message: string): Promise<void>;
}
