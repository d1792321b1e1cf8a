import { expect, test } from "vitest";
import { openTestApi } from "../testing/test-api.ts";

const api = await openTestApi();

test("a rule is added, replaced whole by another member, and deleted", async () => {
  const body = { kind: "before", first: " textbox ", target: "Submit" };
  const added = await (await api.post("/rules", body)).json();
  expect(added).toMatchObject({
    rule: { kind: "before", site: "*", first: "textbox", target: "Submit" },
    description: 'Deal with every "textbox" before "Submit".',
    editedBy: "admin's script",
  });

  const path = `/rules/${added.id}`;
  const rule = { kind: "never", site: "shop", target: "<b>Delete</b>" };
  const put = { method: "PUT", body: JSON.stringify(rule), headers: await api.tokenOf("member") };
  expect((await api.send(path, put)).status).toBe(200);
  const { items } = await api.get("/rules");
  expect(items).toMatchObject([{ id: added.id, editedBy: "member's script" }]);
  expect(items[0].rule).toEqual(rule);

  expect((await api.send(path, { method: "DELETE" })).status).toBe(200);
  expect((await api.get("/rules")).items).toEqual([]);
  expect((await api.send(path, { method: "DELETE" })).status).toBe(404);
  expect((await api.send(path, put)).status).toBe(404);
});

test.each([
  [{}, "kind"],
  [{ kind: "always", target: "Save" }, "kind"],
  [{ kind: "before", target: "Save" }, "first"],
  [{ kind: "never", target: "…" }, "target"],
  [{ kind: "never", target: "Save", text: "Why" }, "text"],
  [{ kind: "never", target: "Save", site: "a\0b" }, "site"],
  [{ kind: "note", text: "x".repeat(2001) }, "text"],
])("a wrong rule is refused with its field (%#)", async (body, field) => {
  const response = await api.post("/rules", body);
  expect(response.status).toBe(400);
  expect((await response.json()).problems).toMatchObject([{ field }]);
});

test("the OpenAPI document describes each kind of rule", async () => {
  const { requestBody } = (await api.get("/openapi.json")).paths["/rules/{id}"].put;
  expect(requestBody.content["application/json"].schema.oneOf).toMatchObject(
    ["before", "never", "note"].map((kind) => ({ properties: { kind: { const: kind } } })),
  );
});
