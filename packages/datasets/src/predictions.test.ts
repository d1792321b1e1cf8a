import { describe, expect, it } from "vitest";
import { savings } from "./files/testing/savings.ts";
import { fileOf, lines } from "./files/testing/scratch.ts";
import { parsePredictions, readPredictions, toPrediction } from "./predictions.ts";

const key = { episode: "7", index: 0 };
const click = { type: "click", point: [1, 2] };

describe("predictions", () => {
  it.each(savings)("read the same from a file or an upload with %s", async (_, save) => {
    const rows = [
      { ...key, action: click },
      { ...key, action: { type: "type", text: "Zoë" } },
    ];
    const saved = save(lines(...rows));
    expect(await readPredictions(await fileOf(saved))).toEqual(rows);
    expect(parsePredictions(Buffer.from(saved), "upload")).toEqual(rows);
  });

  it("say that a zip must be unpacked", async () => {
    const zip = Buffer.from("PK\x03\x04\xff", "latin1");
    expect(() => parsePredictions(zip, "p.zip")).toThrow("p.zip: is a zip. Unpack it");
    await expect(readPredictions(await fileOf(zip))).rejects.toThrow("is a zip");
  });

  it("forgive spelling", () => {
    const row = {
      episode: 7,
      index: "0",
      action: { type: "CLICK", point: ["1", "2"], element: null },
      output: null,
    };
    expect(toPrediction(row)).toEqual({ ...key, action: click });
  });

  it.each([JSON.stringify(click), `I will click.\n\`\`\`json\n${JSON.stringify(click)}\n\`\`\``])(
    "read an action from the output %j, and keep the output",
    (output) => {
      expect(toPrediction({ ...key, output })).toMatchObject({ ...key, output, action: click });
    },
  );

  it.each([
    [
      { action: { type: "clik" } },
      /^p:2: action\.type: unknown value "clik"\. Did you mean "click"/,
    ],
    [{ action: { type: "click", x: 1, y: 2 } }, /^p:2: action: needs a point or an element/],
    [{ action: { type: "click", point: [1, ""] } }, /^p:2: action\.point\[1\]: expected a number/],
    [{ output: "tap the button" }, /^The answer holds no action or point/],
    [{ error: "The model timed out" }, /^The model timed out$/],
    [{}, /^p:2: has neither an action nor an output/],
  ])("keep the unreadable answer %j with its cause", (answer, message) => {
    const [prediction] = parsePredictions(Buffer.from(`\n${lines({ ...key, ...answer })}`), "p");
    expect(prediction).toMatchObject({ ...key, error: expect.stringMatching(message) });
    expect(prediction).not.toHaveProperty("action");
  });

  it("refuse an empty file", async () => {
    await expect(readPredictions(await fileOf(""))).rejects.toThrow(/holds no predictions/);
    expect(() => parsePredictions(Buffer.from("[]"), "p")).toThrow("p: holds no predictions");
  });

  it("refuse a row that names no step, and broken JSON", async () => {
    const first = lines({ ...key, action: click });
    await expect(readPredictions(await fileOf(first + lines({ episode: "7" })))).rejects.toThrow(
      /data\.jsonl:2: index: is missing/,
    );
    await expect(readPredictions(await fileOf(`${first}{'index': 1}`))).rejects.toThrow(
      /data\.jsonl:2: broken JSON/,
    );
  });
});
