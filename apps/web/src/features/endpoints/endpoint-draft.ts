import { type ModelRole, modelRoles } from "@tandem/core/agents";
import {
  DEFAULT_DAILY_CAP,
  defaultLimits,
  defaultPrompt,
  dialectNames,
  type Prompt,
  screenshotKinds,
} from "@tandem/core/llm";
import type { EndpointView } from "./view.ts";

export function draftOf(endpoint?: EndpointView) {
  const {
    prompt = defaultPrompt("planner", { points: true }),
    limits = defaultLimits,
    dailyCap = DEFAULT_DAILY_CAP,
  } = endpoint ?? {};
  const text = (value: number | null | undefined): string => String(value ?? "");
  return {
    name: "",
    role: String(endpoint?.role ?? "planner"),
    url: endpoint?.url ?? "",
    model: endpoint?.model ?? "",
    key: "",
    maxTokens: text(endpoint?.maxTokens),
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
    "prompt.system": prompt.system,
    "prompt.template": prompt.template,
  };
}
export type EndpointFields = ReturnType<typeof draftOf>;

export function roleOf({ role }: EndpointFields): ModelRole {
  return modelRoles.find((known) => known === role) ?? "planner";
}

export function choicesOf(draft: EndpointFields): Partial<Pick<Prompt, "dialect" | "screenshot">> {
  return {
    dialect: dialectNames.find((known) => known === draft["prompt.dialect"]),
    screenshot: screenshotKinds.find((known) => known === draft["prompt.screenshot"]),
  };
}

/** Whatever still stands at its default follows the role, the dialect and the screenshot. */
export function followDefaults(next: EndpointFields, before: EndpointFields): EndpointFields {
  const draft = { ...next };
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
