export const liveProtocolNames = ["miniwob", "miniwob-strict", "checker"] as const;
export type LiveProtocolName = (typeof liveProtocolNames)[number];

interface LiveProtocol {
  version: number;
  /** The actions that an agent may take in its one attempt, unless an own suite sets another. */
  maxSteps: number;
  succeeds(reward: number): boolean;
}

export const liveProtocols: Record<LiveProtocolName, LiveProtocol> = {
  /** BrowserGym's rule, under which partial credit passes. */
  miniwob: { version: 1, maxSteps: 10, succeeds: (reward) => reward > 0 },
  "miniwob-strict": { version: 1, maxSteps: 10, succeeds: (reward) => reward === 1 },
  checker: { version: 1, maxSteps: 20, succeeds: (reward) => reward === 1 },
};
