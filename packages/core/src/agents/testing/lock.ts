/** A combination lock: the rewarded route presses the keys of `code` in order, then Open. */
export function lockEnvironment(code) {
  let pressed = [];
  const environment = {
    steps: 0,
    screen: () => ({
      elements: [
        ...["a", "b", "c", "Open"].map((text) => ({
          id: text,
          role: "button",
          text,
          states: ["clickable"],
        })),
        { id: "lamp", role: "text", text: "Lamp" },
        { id: "shown", role: "status", value: pressed.join("") },
      ],
    }),
    async reset() {
      pressed = [];
      return { instruction: "Get in", screen: environment.screen() };
    },
    async step({ element }) {
      environment.steps++;
      if (element === "Open") {
        return {
          screen: environment.screen(),
          done: true,
          reward: pressed.join("").endsWith(code) ? 1 : -1,
        };
      }
      if (element.length === 1) pressed.push(element);
      return { screen: environment.screen(), done: false };
    },
    judge: async () => ({ reward: 0 }),
  };
  return environment;
}

/** Always ranks the same elements in the same order, and describes each by its id. */
export function fixedPlanner(ids) {
  const seen = [];
  return {
    seen,
    async plan(observations, { count }) {
      seen.push(...observations);
      const plans = ids.slice(0, count).map((id, rank) => ({
        type: "click",
        value: "",
        description: id,
        intended: { element: id },
        probability: 0.5 ** (rank + 1),
      }));
      return observations.map(() => plans);
    },
  };
}
