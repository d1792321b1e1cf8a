import { expect, test } from "vitest";
import { SentenceEncoder } from "./sentence-encoder.ts";
import { dot } from "./vectors.ts";

const encoder = await SentenceEncoder.shared();

test("texts that mean the same lie close, though they share no word", async () => {
  const [asked, same, other] = await Promise.all(
    ["Erase the client", "Delete this customer", "Print an invoice"].map((text) =>
      encoder.embed(text),
    ),
  );
  expect(dot(asked, asked)).toBeCloseTo(1);
  expect(dot(asked, same)).toBeGreaterThan(dot(asked, other));
});

test("a word's vector depends on its sentence, and a text past the limit is cut", async () => {
  const bankIn = async (sentence) => {
    const words = sentence.split(" ");
    return (await encoder.embedInContext(words))[words.indexOf("bank")];
  };
  const money = await bankIn("pay it into the bank account");
  expect(dot(money, await bankIn("the bank lent us cash"))).toBeGreaterThan(
    dot(money, await bankIn("reeds grow on the river bank")),
  );
  expect(await encoder.embedInContext(Array(900).fill("word"))).toHaveLength(900);
});
