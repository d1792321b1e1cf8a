import { expect, test } from "vitest";
import { usedWidth } from "./used-width.ts";

const reaching = (right) => ({ width: 332, height: 200, elements: [{ box: [0, 0, right, 20] }] });

test("a task's blank margin is cropped, but no element, no click and no site's page", () => {
  const click = { type: "click", point: [300, 10] };
  expect(usedWidth("click-button", [{ screen: reaching(40) }])).toBe(150);
  expect(usedWidth("click-button", [{ screen: reaching(40) }, { screen: reaching(220) }])).toBe(
    220,
  );
  expect(usedWidth("click-button", [{ screen: reaching(40), action: click }])).toBe(300);
  expect(usedWidth("depot/reorder@01234567", [{ screen: reaching(40) }])).toBeUndefined();
});
