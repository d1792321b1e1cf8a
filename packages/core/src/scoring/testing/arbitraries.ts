import fc from "fast-check";
import { type Action, directions, finishStatuses, pointerTypes } from "../../gui/index.ts";

const point = fc.tuple(fc.nat(1000), fc.nat(2000));
const text = fc.string({ unit: "grapheme", maxLength: 6 });

export const anyAction: fc.Arbitrary<Action> = fc.oneof(
  fc.record({ type: fc.constantFrom(...pointerTypes), point }),
  fc.record({ type: fc.constantFrom("type", "select"), text, point }),
  fc.record({ type: fc.constant("scroll"), direction: fc.constantFrom(...directions) }),
  fc.record({ type: fc.constant("drag"), point, to: point }),
  fc.record({ type: fc.constant("key"), keys: text }),
  fc.record({ type: fc.constantFrom("open_app", "navigate"), text }),
  fc.record({ type: fc.constantFrom("back", "home", "recent", "wait") }),
  fc.record({ type: fc.constant("finish"), status: fc.constantFrom(...finishStatuses) }),
);
