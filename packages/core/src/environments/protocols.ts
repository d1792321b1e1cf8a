export const liveProtocolNames = ["miniwob", "miniwob-strict", "checker", "final-state"] as const;
export type LiveProtocolName = (typeof liveProtocolNames)[number];

interface LiveProtocol {
  version: number;
  /** The actions that an agent may take in its one attempt, unless an own suite sets another. */
  maxSteps: number;
  /** The environment ends an episode as soon as it is solved. Otherwise the agent must stop by itself. */
  endsWhenSolved: boolean;
  succeeds(reward: number): boolean;
}

/** For a stage's input. Left out otherwise, so that the protocols that are told share their stages. */
export const stopsByItselfUnder = (protocol: LiveProtocolName): true | undefined =>
  liveProtocols[protocol].endsWhenSolved ? undefined : true;

export const liveProtocols: Record<LiveProtocolName, LiveProtocol> = {
  /** BrowserGym's rule, under which partial credit passes. */
  miniwob: { version: 1, maxSteps: 10, endsWhenSolved: true, succeeds: (reward) => reward > 0 },
  "miniwob-strict": {
    version: 1,
    maxSteps: 10,
    endsWhenSolved: true,
    succeeds: (reward) => reward === 1,
  },
  checker: { version: 1, maxSteps: 20, endsWhenSolved: true, succeeds: (reward) => reward === 1 },
  "final-state": {
    version: 1,
    maxSteps: 20,
    endsWhenSolved: false,
    succeeds: (reward) => reward === 1,
  },
};
