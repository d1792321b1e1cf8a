import { type ModelRole, modelRoles } from "@tandem/core/agent";
import { defaultPrompt, type Prompt, screenshotKinds } from "@tandem/core/chat";
import { dialectNames } from "@tandem/core/dialects";
import { DEFAULT_DAILY_CAP, defaultLimits } from "@tandem/core/endpoints";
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
export type Draft = ReturnType<typeof draftOf>;

export function roleOf({ role }: Draft): ModelRole {
  return modelRoles.find((known) => known === role) ?? "planner";
}

export function choicesOf(draft: Draft): Partial<Pick<Prompt, "dialect" | "screenshot">> {
  return {
    dialect: dialectNames.find((known) => known === draft["prompt.dialect"]),
    screenshot: screenshotKinds.find((known) => known === draft["prompt.screenshot"]),
  };
}

/** Whatever still stands at its default follows the role, the dialect and the screenshot. */
export function followDefaults(next: Draft, before: Draft): Draft {
  const draft = { ...next };
  const follow = (
    part: "screenshot" | "system" | "template",
    usual: (of: Draft) => Prompt,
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
