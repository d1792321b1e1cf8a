import { describe, expect, it } from "vitest";
import { imageSize } from "../files/image.ts";
import { fileOf, lines } from "../files/testing/scratch.ts";
import { fixture, type Reading, readAll } from "../testing/reading.ts";

const page = `<html backend_node_id="1">
  <a backend_node_id="30"><text>Fares &amp; passes</text><span><text>new</text></span></a>
  <input backend_node_id="20" type="text" placeholder="To"/>
  <select backend_node_id="10">
    <option><text>One</text></option><option option_selected="true"><text>Two</text></option>
  </select></html>`;

function candidate(tag: string, id: string, attributes: Record<string, string>): object {
  return { tag, backend_node_id: id, attributes: JSON.stringify(attributes) };
}
const link = candidate("a", "30", {
  bounding_box_rect: "0,0,50.5,10",
  is_clickable: "true",
  class: "navLink",
});
const field = candidate("input", "20", { bounding_box_rect: "10,20,100,30", input_value: "Os" });
const list = candidate("select", "10", { bounding_box_rect: "-1,-1,-1,-1" });

async function readTask(positives: object[], negatives: object[], html = page): Promise<Reading> {
  const action = {
    cleaned_html: html,
    operation: { op: "TYPE", value: "Oslo" },
    pos_candidates: positives,
    neg_candidates: negatives,
  };
  const task = {
    annotation_id: "t1",
    website: "trains",
    confirmed_task: "Find a train",
    action_reprs: ["[textbox] To -> TYPE: Oslo"],
    actions: [action],
  };
  return readAll(await fileOf(JSON.stringify([task]), "train_0.json"));
}

describe("Mind2Web", () => {
  it("joins candidates with their text, in the page's order", async () => {
    const { format, steps } = await readTask([field], [list, link]);
    expect(format).toBe("mind2web");
    expect(steps).toEqual([
      {
        episode: "t1",
        index: 0,
        instruction: "Find a train",
        stepInstruction: "[textbox] To -> TYPE: Oslo",
        split: "train",
        tags: { website: "trains" },
        screen: {
          elements: [
            {
              id: "30",
              role: "link",
              text: "Fares & passes new",
              states: ["clickable"],
              hints: ["nav", "link"],
              box: [0, 0, 50.5, 10],
            },
            {
              id: "20",
              role: "textbox",
              label: "To",
              value: "Os",
              states: ["editable"],
              box: [10, 20, 110, 50],
            },
            { id: "10", role: "combobox", value: "Two", options: ["One", "Two"] },
          ],
        },
        action: { type: "type", text: "Oslo", element: "20", point: [60, 35] },
        target: { boxes: [[10, 20, 110, 50]], elements: ["20"] },
      },
    ]);
  });

  it.each([page, ""])(
    "shows the same screen whichever candidate is the positive (%#)",
    async (html) => {
      const marked = {
        ...candidate("select", "10", { data_pw_testid_buckeye: "1" }),
        is_original_target: true,
      };
      const first = await readTask([field], [list, link], html);
      const second = await readTask([marked], [link, field], html);
      expect(second.steps[0]?.screen).toEqual(first.steps[0]?.screen);
    },
  );

  it("refuses a page that is nested too deeply", async () => {
    await expect(readTask([], [], "<div>".repeat(100_000))).rejects.toThrow(
      /:1, action 0: cleaned_html is nested/,
    );
  });

  it("reads the multimodal copy from Parquet, with or without a screenshot or a positive", async () => {
    const { format, steps, images, warnings } = await readAll(
      fixture("test_task-00000-of-00001.parquet"),
    );
    expect(format).toBe("multimodal-mind2web");
    expect(steps).toMatchObject([
      { index: 1, action: { type: "type", text: "Oslo" }, target: { elements: [] } },
      {
        index: 0,
        split: "test_task",
        stepInstruction: "[button] Find -> CLICK",
        screen: { width: 64, height: 96, elements: [{ text: "Home" }, { text: "Find" }] },
        action: { type: "click", element: "2", point: [25, 40] },
      },
    ]);
    expect(JSON.stringify(steps[1])).not.toContain("Oslo");
    expect(images.map((image) => image && imageSize(image))).toEqual([
      undefined,
      { width: 64, height: 96 },
    ]);
    expect(warnings).toEqual([
      expect.stringMatching(/without a positive element: 1/),
      expect.stringMatching(/missing: 1/),
    ]);
  });

  it("reads lists of operations without pages", async () => {
    const actions = [
      ["SELECT: 5:00 PM", "[combobox]", "Time"],
      ["HOVER", "[link]", "Menu"],
    ];
    const { steps } = await readAll(
      await fileOf(lines({ annotation_id: "t1", task: "Book", actions })),
    );
    expect(steps.map(({ action }) => action)).toEqual([
      { type: "select", text: "5:00 PM" },
      { type: "click" },
    ]);
  });
});
