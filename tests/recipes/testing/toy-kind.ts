import { Random } from "@tandem/core/common";
import { environmentKinds } from "@tandem/core/environments";
import { runtimes } from "../../../apps/worker/src/environments/runtimes.ts";

const FRUITS = ["apple", "cherry", "fig", "grape", "lemon", "mango", "pear", "plum"];

/** A shop with no browser. Ordering ends an episode, and only then is the basket judged. */
function shop() {
  let [shelf, wanted, basket] = [[], "", ""];
  const screen = () => ({
    width: 200,
    height: 200,
    elements: [...shelf, "Order"].map((text, row) => ({
      id: text,
      role: text === "Order" ? "button" : "radio",
      text,
      box: [0, 30 * row, 100, 30 * row + 20],
      states: text === basket ? ["clickable", "checked"] : ["clickable"],
    })),
  });
  return {
    async reset(_task, seed) {
      const random = new Random("shop", seed);
      shelf = random.shuffled(FRUITS).slice(0, 4);
      [wanted, basket] = [random.pick(shelf), ""];
      return { instruction: `Select ${wanted} and press Order`, screen: screen() };
    },
    async step({ element }) {
      if (shelf.includes(element)) basket = element;
      return { screen: screen(), done: element === "Order" };
    },
    judge: async () => ({ reward: Number(basket === wanted) }),
    async close() {},
  };
}

environmentKinds.push({
  name: "toy",
  taskId: /^(?<suite>toy)\/(?<name>\w+)$/,
  suites: { toy: ["toy/shop"] },
  reservedNames: /^toy$/i,
  workerSetup: null,
  protocols: ["checker"],
  disposable: true,
  hasApp: false,
  stopsWrites: false,
  taskOnlyViewport: null,
});
runtimes.toy = {
  open: async () => shop(),
  lender: null,
  staysOpen: true,
  failsByItself: false,
  fingerprint: { name: "toy shop", read: () => FRUITS.join() },
  suites: null,
  siteOf: null,
};
