"use client";

import { modelRoles } from "@tandem/core/agents";
import { type Problem, requestMessage } from "@tandem/core/common";
import {
  apiNames,
  apis,
  defaultLimits,
  defaultPrompt,
  extraBodySchema,
  placeholders,
  pricesSchema,
  usualEarlierScreenshots,
  usualPixelLimits,
} from "@tandem/core/llm";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { z } from "zod";
import { apiClient } from "#ui/api-client.ts";
import { label } from "#ui/format.ts";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import {
  apiOf,
  choicesOf,
  dialectsFor,
  draftOf,
  followDefaults,
  roleOf,
} from "./endpoint-draft.ts";
import { type EndpointView, endpointAddress } from "./view.ts";

const ROLES = modelRoles.map((value) => ({ value, label: label(value) }));
const APIS = apiNames.map((value) => ({ value, label: apis[value].title }));
const SCREENSHOTS = [
  { value: "marks", label: "With numbered marks" },
  { value: "plain", label: "Plain" },
  { value: "none", label: "None: text only" },
];
const TARGETS = [
  { value: "true", label: "Describes and points" },
  { value: "false", label: "Only describes, for a grounder" },
];
const CODE = { className: "font-mono text-xs", spellCheck: false };

/** Text that is no JSON is passed on as it is, and so is refused as no object. */
function parseObject(text: string): unknown {
  try {
    return JSON.parse(text.trim() || "{}");
  } catch {
    return text;
  }
}

/** What is checked before it is sent, because the API could not be sent it as it was typed. */
const typedSchema = z.object({ prices: pricesSchema.nullable(), extraBody: extraBodySchema });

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
  const [typingProblems, setTypingProblems] = useState<Problem[]>([]);
  const problems = typingProblems.length > 0 ? typingProblems : refusals;
  const { values, setValues, number, field, otherProblems } = useForm(draftOf(endpoint), problems, {
    follow: followDefaults,
  });
  const [dropKey, setDropKey] = useState(false);
  const [role, api] = [roleOf(values), apiOf(values)];
  const { url, maxTokens } = apis[api];
  const pixelLimits = usualPixelLimits(api, values.model ?? "");
  const points = role === "planner" && values["prompt.points"] === "true";
  const usualEarlier = usualEarlierScreenshots(
    defaultPrompt(role, { ...choicesOf(values), points }),
  );

  function save(event: SyntheticEvent): void {
    event.preventDefault();
    const [input, output] = [number("prices.input"), number("prices.output")];
    const typed = typedSchema.safeParse(
      {
        prices: (input ?? output) === undefined ? null : { input, output },
        extraBody: parseObject(values.extraBody),
      },
      { error: requestMessage },
    );
    const issues = typed.error?.issues ?? [];
    setTypingProblems(issues.map(({ path, message }) => ({ field: path.join("."), message })));
    if (!typed.success) return;
    // An emptied field is sent as null, since one that is left out would keep its value.
    const settings = {
      ...typed.data,
      api,
      url: values.url,
      model: values.model,
      key: dropKey ? null : values.key.trim() || undefined,
      maxTokens: number("maxTokens") ?? null,
      limits: {
        concurrency: number("limits.concurrency") ?? null,
        timeoutSeconds: number("limits.timeoutSeconds") ?? null,
        retries: number("limits.retries") ?? null,
      },
      dailyCap: number("dailyCap") ?? null,
      prompt: {
        ...choicesOf(values),
        points,
        minPixels: number("prompt.minPixels") ?? null,
        maxPixels: number("prompt.maxPixels") ?? null,
        maxSide: number("prompt.maxSide") ?? null,
        earlierScreenshots: role === "planner" ? (number("prompt.earlierScreenshots") ?? null) : 0,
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
      setValues({ ...values, key: "" });
      return setDropKey(false);
    });
  }

  return (
    <form onSubmit={save} className="grid items-start gap-4 lg:grid-cols-2">
      <div className="flex flex-col gap-4">
        <Group title="Server">
          {!endpoint && (
            <div className="grid items-start gap-3 sm:grid-cols-2">
              {field("name", "Name", { placeholder: "qwen-planner" })}
              {field("role", "Role", { options: ROLES })}
            </div>
          )}
          {field("api", "API", { options: APIS })}
          {field("url", "Address", { help: "As the workers reach it.", placeholder: url })}
          {field("model", "Model", {
            help: "Its name on the server.",
            placeholder: "Qwen/Qwen2.5-VL-7B-Instruct",
          })}
          {field("key", "Key", {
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
          {field("extraBody", "Extra body fields", {
            help: 'JSON that is merged into each request. {"temperature": null} leaves that field out. Every member can read it.',
            rows: 3,
            ...CODE,
          })}
        </Group>
        <Group title="Limits and prices">
          <div className="grid items-start gap-3 sm:grid-cols-2">
            {field("limits.concurrency", "Requests at once", {
              type: "number",
              step: "any",
              placeholder: String(defaultLimits.concurrency),
            })}
            {field("limits.timeoutSeconds", "Timeout in seconds", {
              type: "number",
              step: "any",
              placeholder: String(defaultLimits.timeoutSeconds),
            })}
            {field("limits.retries", "Retries", {
              type: "number",
              step: "any",
              placeholder: String(defaultLimits.retries),
            })}
            {field("maxTokens", "Most tokens in an answer", {
              type: "number",
              step: "any",
              placeholder: String(maxTokens),
            })}
            {field("prices.input", "$ a million tokens read", {
              type: "number",
              step: "any",
              placeholder: "Unknown",
            })}
            {field("prices.output", "$ a million tokens written", {
              type: "number",
              step: "any",
              placeholder: "Unknown",
            })}
          </div>
          {field("dailyCap", "Daily cap in dollars", {
            help: "For runs, tasks and all other callers together. It needs both prices.",
            type: "number",
            step: "any",
            placeholder: "No cap",
          })}
        </Group>
      </div>
      <Group title="Prompt">
        <div className="grid items-start gap-3 sm:grid-cols-2">
          {field("prompt.dialect", "Dialect", { options: dialectsFor(values) })}
          {field("prompt.screenshot", "Screenshot", { options: SCREENSHOTS })}
          {field("prompt.minPixels", "Least pixels", {
            type: "number",
            step: "any",
            placeholder: "The dialect's",
          })}
          {field("prompt.maxPixels", "Most pixels", {
            type: "number",
            step: "any",
            placeholder: String(pixelLimits.maxPixels ?? "The dialect's"),
          })}
          {field("prompt.maxSide", "Longest side in pixels", {
            type: "number",
            step: "any",
            placeholder: String(pixelLimits.maxSide ?? "Any"),
          })}
          {role === "planner" &&
            field("prompt.earlierScreenshots", "Earlier screenshots", {
              type: "number",
              step: "any",
              placeholder: String(usualEarlier),
            })}
        </div>
        {role === "planner" && field("prompt.points", "Targets", { options: TARGETS })}
        {field("prompt.system", "System message", { rows: 3, ...CODE })}
        {field("prompt.template", "Template", {
          help: placeholders[role].map((name) => `{{${name}}}`).join(" "),
          rows: 12,
          ...CODE,
        })}
      </Group>
      <div className="flex flex-col items-start gap-3 lg:col-span-2">
        {otherProblems()}
        <button type="submit" disabled={pending} className="button button-primary">
          {endpoint ? "Save" : "Register endpoint"}
        </button>
      </div>
    </form>
  );
}
