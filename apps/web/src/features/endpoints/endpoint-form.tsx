"use client";

import { modelRoles } from "@tandem/core/agents";
import type { Problem } from "@tandem/core/common";
import {
  DEFAULT_MAX_TOKENS,
  defaultLimits,
  dialectNames,
  placeholders,
  pricesSchema,
} from "@tandem/core/llm";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Problems, problemsBesides } from "#ui/field.tsx";
import { label } from "#ui/format.ts";
import { useMutation } from "#ui/use-mutation.ts";
import { choicesOf, draftOf, followDefaults, roleOf } from "./endpoint-draft.ts";
import { useBlanks } from "./use-blanks.tsx";
import { type EndpointView, endpointAddress } from "./view.ts";

const ROLES = Object.fromEntries(modelRoles.map((role) => [role, label(role)]));
const DIALECTS = Object.fromEntries(dialectNames.map((name) => [name, name]));
const SCREENSHOTS = { marks: "With numbered marks", plain: "Plain", none: "None: text only" };
const TARGETS = { true: "Describes and points", false: "Only describes, for a grounder" };

function Group({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="card flex min-w-0 flex-col gap-3 p-4 pt-2">
      <legend className="px-1 font-semibold">{title}</legend>
      {children}
    </fieldset>
  );
}

/** Without an endpoint, it registers one. */
export function EndpointForm({ endpoint }: { endpoint?: EndpointView }): ReactNode {
  const { pending, problems: refusals, run } = useMutation();
  const [priceProblems, setPriceProblems] = useState<Problem[]>([]);
  const problems = priceProblems.length > 0 ? priceProblems : refusals;
  const { values, set, number, field } = useBlanks(draftOf(endpoint), problems, followDefaults);
  const [dropKey, setDropKey] = useState(false);
  const role = roleOf(values);

  function save(event: SyntheticEvent): void {
    event.preventDefault();
    const [input, output] = [number("prices.input"), number("prices.output")];
    const prices = pricesSchema
      .nullable()
      .safeParse((input ?? output) === undefined ? null : { input, output });
    const issues = prices.error?.issues ?? [];
    setPriceProblems(
      issues.map(({ path, message }) => ({ field: `prices.${path.join()}`, message })),
    );
    if (!prices.success) return;
    // An emptied field is sent as null, since one that is left out would keep its value.
    const settings = {
      url: values.url,
      model: values.model,
      key: dropKey ? null : values.key.trim() || undefined,
      maxTokens: number("maxTokens") ?? null,
      limits: {
        concurrency: number("limits.concurrency") ?? null,
        timeoutSeconds: number("limits.timeoutSeconds") ?? null,
        retries: number("limits.retries") ?? null,
      },
      prices: prices.data,
      dailyCap: number("dailyCap") ?? null,
      prompt: {
        ...choicesOf(values),
        points: role === "planner" && values["prompt.points"] === "true",
        minPixels: number("prompt.minPixels") ?? null,
        maxPixels: number("prompt.maxPixels") ?? null,
        system: values["prompt.system"],
        template: values["prompt.template"],
      },
    };
    run(async () => {
      if (!endpoint) {
        const added = await apiClient.endpoints.register.mutate({
          name: values.name,
          role,
          ...settings,
        });
        return endpointAddress(added.name);
      }
      await apiClient.endpoints.change.mutate({ id: endpoint.id, ...settings });
      set({ key: "" });
      return setDropKey(false);
    });
  }

  return (
    <form onSubmit={save} className="grid items-start gap-4 lg:grid-cols-2">
      <div className="flex flex-col gap-4">
        <Group title="Server">
          {!endpoint && (
            <div className="grid items-start gap-3 sm:grid-cols-2">
              {field("name", { label: "Name", placeholder: "qwen-planner" })}
              {field("role", { label: "Role", options: ROLES })}
            </div>
          )}
          {field("url", {
            label: "Address",
            help: "As the workers reach it.",
            placeholder: "http://localhost:8000/v1",
          })}
          {field("model", {
            label: "Model",
            help: "Its name on the server.",
            placeholder: "Qwen/Qwen2.5-VL-7B-Instruct",
          })}
          {field("key", {
            label: "Key",
            type: "password",
            help: "Stored encrypted, and never shown again.",
            placeholder: endpoint?.hasKey ? "Leave empty to keep the stored key" : "None",
          })}
          {endpoint?.hasKey && (
            <label className="flex items-center gap-2">
              <input
                type="checkbox"
                checked={dropKey}
                onChange={({ target }) => setDropKey(target.checked)}
              />
              Remove the stored key
            </label>
          )}
        </Group>
        <Group title="Limits and prices">
          <div className="grid items-start gap-3 sm:grid-cols-2">
            {field("limits.concurrency", {
              label: "Requests at once",
              type: "number",
              placeholder: String(defaultLimits.concurrency),
            })}
            {field("limits.timeoutSeconds", {
              label: "Timeout in seconds",
              type: "number",
              placeholder: String(defaultLimits.timeoutSeconds),
            })}
            {field("limits.retries", {
              label: "Retries",
              type: "number",
              placeholder: String(defaultLimits.retries),
            })}
            {field("maxTokens", {
              label: "Most tokens in an answer",
              type: "number",
              placeholder: String(DEFAULT_MAX_TOKENS),
            })}
            {field("prices.input", {
              label: "$ a million tokens read",
              type: "number",
              placeholder: "Unknown",
            })}
            {field("prices.output", {
              label: "$ a million tokens written",
              type: "number",
              placeholder: "Unknown",
            })}
          </div>
          {field("dailyCap", {
            label: "Daily cap in dollars",
            help: "For runs, tasks and all other callers together. It needs both prices.",
            type: "number",
            placeholder: "No cap",
          })}
        </Group>
      </div>
      <Group title="Prompt">
        <div className="grid items-start gap-3 sm:grid-cols-2">
          {field("prompt.dialect", { label: "Dialect", options: DIALECTS })}
          {field("prompt.screenshot", { label: "Screenshot", options: SCREENSHOTS })}
          {field("prompt.minPixels", {
            label: "Least pixels",
            type: "number",
            placeholder: "The dialect's",
          })}
          {field("prompt.maxPixels", {
            label: "Most pixels",
            type: "number",
            placeholder: "The dialect's",
          })}
        </div>
        {role === "planner" && field("prompt.points", { label: "Targets", options: TARGETS })}
        {field("prompt.system", { label: "System message", rows: 3 })}
        {field("prompt.template", {
          label: "Template",
          help: placeholders[role].map((name) => `{{${name}}}`).join(" "),
          rows: 12,
        })}
      </Group>
      <div className="flex flex-col items-start gap-3 lg:col-span-2">
        <Problems problems={problemsBesides(problems, Object.keys(values))} />
        <button type="submit" disabled={pending} className="button button-primary">
          {endpoint ? "Save" : "Register endpoint"}
        </button>
      </div>
    </form>
  );
}
