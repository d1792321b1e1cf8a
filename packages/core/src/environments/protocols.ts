export const liveProtocolNames = ["miniwob", "miniwob-strict", "checker"] as const;
export type LiveProtocolName = (typeof liveProtocolNames)[number];

export interface LiveProtocol {
  name: LiveProtocolName;
  version: number;
  description: string;
  /** The actions that an agent may take in its one attempt, unless an own suite sets another. */
  maxSteps: number;
  succeeds(reward: number): boolean;
}

export const liveProtocols: Record<LiveProtocolName, LiveProtocol> = {
  miniwob: {
    name: "miniwob",
    version: 1,
    description: "BrowserGym's rule: any positive raw reward, so partial credit passes.",
    maxSteps: 10,
    succeeds: (reward) => reward > 0,
  },
  "miniwob-strict": {
    name: "miniwob-strict",
    version: 1,
    description: "Only the full raw reward of 1 passes.",
    maxSteps: 10,
    succeeds: (reward) => reward === 1,
  },
  checker: {
    name: "checker",
    version: 1,
    description: "On an own suite: the task's check passes within the suite's step limit.",
    maxSteps: 20,
    succeeds: (reward) => reward === 1,
  },
};
