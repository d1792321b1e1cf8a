import { type ModelRole, modelRoles } from "@tandem/core/agents";
import {
  type ApiName,
  apiNames,
  apiOfDialect,
  apis,
  DEFAULT_API,
  DEFAULT_DAILY_CAP,
  defaultLimits,
  defaultPrompt,
  type Prompt,
  promptDialectNames,
  screenshotKinds,
  usualEarlierScreenshots,
} from "@tandem/core/llm";
import type { EndpointView } from "./view.ts";

export function draftOf(endpoint?: EndpointView) {
  const {
    prompt = defaultPrompt("planner", { points: true }),
    limits = defaultLimits,
    extraBody = {},
    dailyCap = DEFAULT_DAILY_CAP,
  } = endpoint ?? {};
  const { earlierScreenshots: earlier = 0 } = prompt;
  const text = (value: number | null | undefined): string => String(value ?? "");
  return {
    name: "",
    role: String(endpoint?.role ?? "planner"),
    api: String(endpoint?.api ?? DEFAULT_API),
    url: endpoint?.url ?? "",
    model: endpoint?.model ?? "",
    key: "",
    maxTokens: text(endpoint?.maxTokens),
    extraBody: Object.keys(extraBody).length > 0 ? JSON.stringify(extraBody, null, 2) : "",
    "limits.concurrency": text(limits.concurrency),
    "limits.timeoutSeconds": text(limits.timeoutSeconds),
    "limits.retries": text(limits.retries),
    "prices.input": text(endpoint?.prices?.input),
    "prices.output": text(endpoint?.prices?.output),
    dailyCap: text(dailyCap),
    "prompt.dialect": String(prompt.dialect),
    "prompt.screenshot": String(prompt.screenshot),
    "prompt.points": String(prompt.points),
    "prompt.minPixels": text(prompt.minPixels),
    "prompt.maxPixels": text(prompt.maxPixels),
    "prompt.maxSide": text(prompt.maxSide),
    "prompt.earlierScreenshots": text(earlier === usualEarlierScreenshots(prompt) ? null : earlier),
    "prompt.system": prompt.system,
    "prompt.template": prompt.template,
  };
}
export type EndpointFields = ReturnType<typeof draftOf>;

export function roleOf({ role }: EndpointFields): ModelRole {
  return modelRoles.find((known) => known === role) ?? "planner";
}

export function apiOf({ api }: EndpointFields): ApiName {
  return apiNames.find((known) => known === api) ?? DEFAULT_API;
}

/** Only a planner can have a computer-use tool's, and only that of its API. */
export function dialectsFor(draft: EndpointFields): string[] {
  const own = roleOf(draft) === "planner" ? apis[apiOf(draft)].toolDialect : undefined;
  return promptDialectNames.filter((name) => name === own || !apiOfDialect(name));
}

export function choicesOf(draft: EndpointFields): Partial<Pick<Prompt, "dialect" | "screenshot">> {
  return {
    dialect: promptDialectNames.find((known) => known === draft["prompt.dialect"]),
    screenshot: screenshotKinds.find((known) => known === draft["prompt.screenshot"]),
  };
}

/** Whatever still stands at its default follows the role, the dialect and the screenshot. */
export function followDefaults(next: EndpointFields, before: EndpointFields): EndpointFields {
  const draft = { ...next };
  if (!dialectsFor(next).includes(next["prompt.dialect"])) draft["prompt.dialect"] = "tandem";
  const follow = (
    part: "screenshot" | "system" | "template",
    usual: (of: EndpointFields) => Prompt,
  ): void => {
    const name = `prompt.${part}` as const;
    if (next[name] === before[name] && before[name] === usual(before)[part])
      draft[name] = usual(draft)[part];
  };
  follow("screenshot", (of) => defaultPrompt(roleOf(of), { dialect: choicesOf(of).dialect }));
  for (const part of ["system", "template"] as const)
    follow(part, (of) => defaultPrompt(roleOf(of), choicesOf(of)));
  return draft;
}
