import { describe, expect, it } from "vitest";
import { folderOf, lines } from "./files/testing/scratch.ts";
import { readAll } from "./testing/reading.ts";

function episode(id: number, more: object = {}): object {
  return { episode_id: id, goal: "Wait a while", actions: [{ action_type: "wait" }], ...more };
}

const brief = lines(episode(1), episode(2));

describe("files with the same episodes", () => {
  it("are read once, from the fullest, with a warning", async () => {
    const more = { goal: btoa("Wait a while"), step_instructions: ["Hold on"] };
    const { steps, warnings } = await readAll(
      await folderOf({
        "brief.jsonl": brief,
        "full.jsonl": lines(episode(1, more), episode(2, more)),
        "other.jsonl": lines(episode(3)),
      }),
    );
    expect(steps.map((step) => step.stepInstruction)).toEqual(["Hold on", "Hold on", undefined]);
    expect(warnings).toContainEqual(
      expect.stringMatching(/because full\.jsonl holds the same episodes: 1 \(at .*brief\.jsonl/),
    );
  });

  it.each([
    ["one has a further episode", "more.jsonl", lines(episode(1), episode(2), episode(3))],
    ["a goal differs", "other.jsonl", lines(episode(1), episode(2, { goal: "Go on" }))],
    ["their splits differ", "test.jsonl", brief],
  ])("are refused when %s", async (_, name, contents) => {
    const folder = await folderOf({ "brief.jsonl": brief, [name]: contents });
    await expect(readAll(folder)).rejects.toThrow(/is already at .* name only one file/);
  });
});
