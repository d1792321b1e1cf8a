import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { judgeStep, offlineProtocols } from "./offline.ts";
import { offlineProtocolNames } from "./protocol.ts";
import { anyAction } from "./testing/arbitraries.ts";
import { step } from "./testing/steps.ts";

describe.each(offlineProtocolNames)("%s", (protocol) => {
  it("is listed under its own name", () => {
    expect(offlineProtocols[protocol].name).toBe(protocol);
  });

  it("accepts the reference action itself", () => {
    const needsPoint = protocol === "screenspot" || protocol.startsWith("mind2web");
    const actions = anyAction.filter((action) => !needsPoint || "point" in action);
    fc.assert(
      fc.property(actions, (action) => {
        const reference = step(action, {
          screen: { elements: [{ id: "all", box: [0, 0, 1000, 2000] }] },
          target: { elements: ["all"] },
        });
        expect(judgeStep(protocol, reference, action)).toMatchObject({ correct: true });
      }),
    );
  });

  it("gives no credit of any kind without an action", () => {
    fc.assert(
      fc.property(anyAction, (action) => {
        const { cause, ...parts } = judgeStep(protocol, step(action), undefined);
        expect(cause).toBe("unparsable");
        expect(Object.values(parts).filter(Boolean)).toEqual([]);
      }),
    );
  });

  it("names a cause exactly when a step is wrong", () => {
    fc.assert(
      fc.property(anyAction, anyAction, (reference, action) => {
        const { correct, cause } = judgeStep(protocol, step(reference), action);
        expect(cause === undefined).toBe(correct);
      }),
    );
  });
});
