import type { Judge } from "../../agents/index.ts";
import { judgeStep, type OfflineProtocolName } from "../../scoring/index.ts";

export const NO_RECORD = "no recorded step fits it";

/** The protocol's verdict against the recorded action. It sees the answer. */
export function referenceJudge(protocol: OfflineProtocolName): Judge {
  return {
    source: "checker",
    rule: async (cases) =>
      cases.map(({ record, action, critique }) => {
        if (!record) return { failure: NO_RECORD };
        const correction = critique?.correction;
        return {
          right: judgeStep(protocol, record.step, action).correct,
          correctionRight: correction && judgeStep(protocol, record.step, correction).correct,
        };
      }),
  };
}
