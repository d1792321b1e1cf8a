import { observeSteps } from "@tandem/core/agents";
import { Random, range } from "@tandem/core/common";

/** Made-up one-step episodes: press a named button, or fill a named field with a quoted word. */
export function shopSteps(count, seed = 0) {
  const random = new Random("shop", seed);
  const word = () =>
    range(6)
      .map(() => random.pick([..."abcdefghiklmnoprstuvw"]))
      .join("");
  return observeSteps(
    range(count).map((number) => {
      const elements = range(3 + random.below(4)).map((index) => ({
        id: String(index),
        box: [10, 30 * index, 110, 30 * index + 20],
        ...(index % 2 === 0
          ? { role: "button", text: word(), states: ["clickable"] }
          : { role: "textbox", label: word(), states: ["editable"] }),
      }));
      const target = random.pick(elements);
      const text = word();
      const pressing = target.role === "button";
      return {
        episode: `shop-${seed}-${number}`,
        index: 0,
        instruction: pressing ? `Press ${target.text} now` : `Fill ${target.label} with "${text}"`,
        screen: { width: 200, height: 200, elements },
        action: pressing
          ? { type: "click", element: target.id }
          : { type: "type", text, element: target.id },
        target: { elements: [target.id], boxes: [target.box] },
      };
    }),
  );
}
