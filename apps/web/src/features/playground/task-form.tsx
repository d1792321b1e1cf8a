"use client";

import { isOnSite, type SiteRules } from "@tandem/core/environments";
import { secretNamesIn } from "@tandem/core/serving";
import type { ReactNode } from "react";
import { apiClient } from "#ui/api-client.ts";
import { problemsAt } from "#ui/field.tsx";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";

export interface TaskDraft {
  agent: string;
  url: string;
  instruction: string;
  textVisible: string;
  urlIncludes: string;
  maxSteps: string;
  /** Counts only where several sites allow the URL. */
  site: string;
  writes: "as the site says" | "ask" | "dry run";
}

interface Properties {
  agents: readonly string[];
  sites: readonly ({ name: string; origins: readonly string[] } & Pick<SiteRules, "approval">)[];
  start: TaskDraft;
}

type Secrets = Partial<Record<`secrets.${string}`, string>>;

export function TaskForm({ agents, sites, start }: Properties): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const form = useForm<TaskDraft & Secrets>({ ...start }, problems);
  const { values } = form;
  const { agent, instruction, textVisible, urlIncludes, maxSteps, writes } = values;
  const secret = (name: string): string => values[`secrets.${name}`] ?? "";
  // The lab stores a start URL with its secrets masked, and opens one only as it is sent.
  const url = secretNamesIn(values.url).reduce(
    (filled, name) =>
      filled.replaceAll(`{{${name}}}`, encodeURIComponent(secret(name).toWellFormed())),
    values.url,
  );
  const origins = [...new Set(sites.flatMap((site) => site.origins))];
  const allowing = sites.filter((site) => isOnSite(url.trim(), site.origins));
  const chosen = allowing.find(({ name }) => allowing.length === 1 || name === values.site);
  const names = [
    ...new Set([values.url, instruction, textVisible, urlIncludes].flatMap(secretNamesIn)),
  ];
  const modes: { value: TaskDraft["writes"]; label: string }[] =
    chosen?.approval === "none"
      ? [
          { value: "as the site says", label: "Send them without asking" },
          { value: "ask", label: "Wait for approval" },
        ]
      : [{ value: writes === "ask" ? "ask" : "as the site says", label: "Wait for approval" }];
  modes.push({ value: "dry run", label: "Dry run: stop at the first" });

  const submit = onSubmit(async () => {
    const parts = Object.entries({ textVisible, urlIncludes }).filter(([, text]) => text.trim());
    const { id } = await apiClient.tasks.submit.mutate({
      agent,
      url,
      site: chosen?.name,
      approval: writes === "ask" ? "writes" : undefined,
      dryRun: writes === "dry run",
      instruction,
      maxSteps: Number(maxSteps),
      check: parts.length > 0 ? Object.fromEntries(parts) : undefined,
      secrets: Object.fromEntries(names.map((name) => [name, secret(name)])),
    });
    return `/playground/${id}`;
  });

  return (
    <form onSubmit={submit} aria-label="New task" className="card flex flex-col gap-3 p-4">
      <div className="grid items-start gap-3 sm:grid-cols-[14rem_minmax(0,1fr)]">
        {form.field("agent", "Agent", { options: agents })}
        {form.field("url", "Start URL", { suggestions: origins.map((origin) => `${origin}/`) })}
      </div>
      {form.field("instruction", "Instruction", {
        help: "Write {{name}} for a value that the agent must type and never see.",
        placeholder: 'Enter the username "ada" and the password {{password}} and press Sign in.',
        rows: 2,
      })}
      {names.length > 0 && (
        <div className="grid items-start gap-3 sm:grid-cols-3">
          {names.map((name) =>
            form.field(`secrets.${name}`, `Secret: ${name}`, {
              type: "password",
              autoComplete: "new-password",
            }),
          )}
        </div>
      )}
      <div className="grid items-start gap-3 sm:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_7rem]">
        {form.field("textVisible", "Done when the page shows", {
          path: "check.textVisible",
          placeholder: "Optional",
        })}
        {form.field("urlIncludes", "Done when the URL includes", {
          path: "check.urlIncludes",
          placeholder: "Optional",
        })}
        {form.field("maxSteps", "Most steps", { type: "number" })}
      </div>
      <div className="grid items-start gap-3 sm:grid-cols-[14rem_14rem]">
        {form.field("writes", "Writes", { options: modes })}
        {(allowing.length > 1 || problemsAt(problems, "site").length > 0) &&
          form.field("site", "Site", {
            value: chosen?.name ?? "",
            options: [
              { value: "", label: "Several allow this URL…" },
              ...allowing.map(({ name }) => name),
            ],
          })}
      </div>
      {form.otherProblems()}
      <button type="submit" disabled={pending} className="button button-primary self-start">
        Run task
      </button>
    </form>
  );
}
