import { expect, it } from "vitest";
import { builtInSuite } from "../../environments/index.ts";
import { suiteBoard } from "./board.ts";

it("names the screen rule only where pages can be large enough to be cut", () => {
  const own = { name: "depot", hash: "a", tasks: ["depot/reorder@01234567"] };
  expect(suiteBoard(own, "checker").screenRule).toMatch(/^top 128 by word ranker v\d/);
  expect(suiteBoard(builtInSuite("miniwob"), "miniwob")).not.toHaveProperty("screenRule");
});
