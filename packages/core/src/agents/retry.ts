import type { Environment } from "../environments/index.ts";
import { actionKey, describeAction, screenKey } from "../gui/index.ts";
import type { Agent } from "./decide.ts";
import { type Attempt, attemptSchema, type Episode, type PlayedStep } from "./episode.ts";
import { type EpisodeSpec, playEpisode } from "./play.ts";

interface Retrying {
  attempts: number;
  /** Whether an attempt learns from the last. Without, later attempts are only drawn at random. */
  reflect: boolean;
  /** The one thing that reaches the agent from the checker: that an attempt failed. */
  succeeded(reward: number): boolean;
}

const sureness = ({ critique, plan, grounding }: PlayedStep): number =>
  critique?.score ?? (plan?.probability ?? 1) * Math.exp(grounding?.confidence ?? 0);

/**
 * Plays until an attempt succeeds or none is left. A planner that can write reflects on each
 * failure. For one that cannot, the failed attempt's least sure choice is barred from the next.
 */
export async function playWithRetries(
  agent: Agent,
  environment: Environment,
  assignment: EpisodeSpec,
  { attempts, reflect, succeeded }: Retrying,
): Promise<Episode> {
  const avoid = new Map<string, Set<string>>();
  const reflections: string[] = [];
  const failedAttempts: Attempt[] = [];

  const reflectOn = async ({ instruction, steps }: Episode): Promise<string | undefined> => {
    if (agent.planner.reflect) {
      const written = await agent.planner.reflect({
        instruction,
        actions: steps.flatMap(({ action }) => action ?? []),
      });
      reflections.push(written);
      return written;
    }
    const [doubtful] = steps
      .filter(({ action }) => action)
      .sort((a, b) => sureness(a) - sureness(b));
    if (!doubtful?.action) return undefined;
    const key = screenKey(doubtful.screen);
    avoid.set(key, new Set(avoid.get(key)).add(actionKey(doubtful.action)));
    return `Step ${steps.indexOf(doubtful) + 1} was the least sure, so it is not taken again: ${describeAction(doubtful.action)}.`;
  };

  for (let attempt = 1; ; attempt++) {
    const samplingSeed = reflect || attempt === 1 ? undefined : `${assignment.seed}/${attempt}`;
    const options = { avoid, reflections: [...reflections], samplingSeed };
    const episode = await playEpisode(agent, environment, assignment, options);
    if (attempt === attempts || succeeded(episode.reward)) {
      return failedAttempts.length === 0 ? episode : { ...episode, failedAttempts };
    }
    const reflection = reflect ? await reflectOn(episode) : undefined;
    failedAttempts.push({ ...attemptSchema.parse(episode), reflection });
  }
}
