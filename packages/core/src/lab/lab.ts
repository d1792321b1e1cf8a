import type { AgentSpec, RegisteredAgent } from "../agent/index.ts";
import type { Score } from "../scoring/index.ts";
import type { Board } from "./board.ts";
import type { CurvePoint } from "./experiment.ts";
import type { InputOf, OperationName, OutputOf } from "./operations.ts";

/** Runs a durable stage, or returns its stored result. The title names it on the run's page. */
export type Stage<Name extends OperationName> = (
  title: string,
  input: InputOf<Name>,
) => Promise<OutputOf<Name>>;

export type Stages = { [Name in OperationName]: Stage<Name> };

export interface Publication {
  agent: RegisteredAgent;
  board: Board;
  /** The name of the metric that ranks. */
  headline: string;
  score: Score;
  /** Keeps it off the leaderboard, for this reason. */
  unrankedBecause?: string;
}

/** What a recipe works with. A resumed run calls all of it again, so every call is idempotent. */
export interface Lab extends Stages {
  readonly experimentName: string;
  registerAgent(name: string, spec: AgentSpec): Promise<RegisteredAgent>;
  nameDataset(dataset: string, name: string): Promise<void>;
  publish(publication: Publication): Promise<void>;
  plot(points: readonly CurvePoint[]): Promise<void>;
  log(message: string): Promise<void>;
  warn(message: string): Promise<void>;
}
