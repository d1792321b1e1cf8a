"use client";

import { secretNamesIn } from "@tandem/core/serving";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Field, Problems, problemsAt, problemsBesides } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { SiteChoices, type SiteOption, sitesAt, type WriteMode } from "./site-choices.tsx";

export interface TaskDraft {
  agent: string;
  url: string;
  instruction: string;
  textVisible: string;
  urlIncludes: string;
  maxSteps: string;
  /** Counts only where several sites allow the URL. */
  site: string;
  writes: WriteMode;
}

interface Properties {
  agents: readonly string[];
  sites: readonly SiteOption[];
  start: TaskDraft;
}

export function TaskForm({ agents, sites, start }: Properties): ReactNode {
  const [draft, setDraft] = useState(start);
  const [values, setValues] = useState(new Map<string, string>());
  const { pending, problems, run } = useMutation();
  const { agent, url, instruction, textVisible, urlIncludes, maxSteps, writes } = draft;
  const origins = [...new Set(sites.flatMap((site) => site.origins))];
  const { allowing, chosen } = sitesAt(url, draft.site, sites);
  const names = [...new Set([instruction, textVisible, urlIncludes].flatMap(secretNamesIn))];
  const paths = [
    "agent",
    "url",
    "site",
    "instruction",
    "maxSteps",
    "check.textVisible",
    "check.urlIncludes",
  ];

  function submit(event: SyntheticEvent): void {
    event.preventDefault();
    const parts = Object.entries({ textVisible, urlIncludes }).filter(([, text]) => text.trim());
    run(async () => {
      const { id } = await apiClient.tasks.submit.mutate({
        agent,
        url,
        site: chosen?.name,
        approval: writes === "ask" ? "writes" : undefined,
        dryRun: writes === "dry run",
        instruction,
        maxSteps: Number(maxSteps),
        check: parts.length > 0 ? Object.fromEntries(parts) : undefined,
        secrets: Object.fromEntries(names.map((name) => [name, values.get(name) ?? ""])),
      });
      return `/playground/${id}`;
    });
  }

  const bound = (key: keyof TaskDraft) => ({
    value: draft[key],
    onChange: ({ target }: { target: { value: string } }): void =>
      setDraft({ ...draft, [key]: target.value }),
  });

  return (
    <form onSubmit={submit} aria-label="New task" className="card flex flex-col gap-3 p-4">
      <div className="grid items-start gap-3 sm:grid-cols-[14rem_minmax(0,1fr)]">
        <Field label="Agent" problems={problemsAt(problems, "agent")}>
          {(control) => (
            <select {...control} {...bound("agent")} className="input">
              {agents.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
        </Field>
        <Field label="Start URL" problems={problemsAt(problems, "url")}>
          {(control) => <input {...control} {...bound("url")} list="origins" className="input" />}
        </Field>
        <datalist id="origins">
          {origins.map((origin) => (
            <option key={origin} value={`${origin}/`} />
          ))}
        </datalist>
      </div>
      <Field
        label="Instruction"
        help="Write {{name}} for a value that the agent must type and never see."
        problems={problemsAt(problems, "instruction")}
      >
        {(control) => (
          <textarea
            {...control}
            {...bound("instruction")}
            rows={2}
            className="input block h-auto py-1.5"
            placeholder={
              'Enter the username "ada" and the password {{password}} and press Sign in.'
            }
          />
        )}
      </Field>
      {names.length > 0 && (
        <div className="grid items-start gap-3 sm:grid-cols-3">
          {names.map((name) => (
            <Field
              key={name}
              label={`Secret: ${name}`}
              problems={problemsAt(problems, `secrets.${name}`)}
            >
              {(control) => (
                <input
                  {...control}
                  type="password"
                  autoComplete="new-password"
                  className="input"
                  value={values.get(name) ?? ""}
                  onChange={({ target }) => setValues(new Map(values).set(name, target.value))}
                />
              )}
            </Field>
          ))}
        </div>
      )}
      <div className="grid items-start gap-3 sm:grid-cols-[minmax(0,1fr)_minmax(0,1fr)_7rem]">
        <Field
          label="Done when the page shows"
          problems={problemsAt(problems, "check.textVisible")}
        >
          {(control) => (
            <input
              {...control}
              {...bound("textVisible")}
              placeholder="Optional"
              className="input"
            />
          )}
        </Field>
        <Field
          label="Done when the URL includes"
          problems={problemsAt(problems, "check.urlIncludes")}
        >
          {(control) => (
            <input
              {...control}
              {...bound("urlIncludes")}
              placeholder="Optional"
              className="input"
            />
          )}
        </Field>
        <Field label="Most steps" problems={problemsAt(problems, "maxSteps")}>
          {(control) => (
            <input {...control} {...bound("maxSteps")} type="number" className="input" />
          )}
        </Field>
      </div>
      <SiteChoices
        allowing={allowing}
        chosen={chosen}
        writes={writes}
        problems={problemsAt(problems, "site")}
        onChange={(change) => setDraft({ ...draft, ...change })}
      />
      <Problems
        problems={problemsBesides(problems, [...paths, ...names.map((name) => `secrets.${name}`)])}
      />
      <button type="submit" disabled={pending} className="button button-primary self-start">
        Run task
      </button>
    </form>
  );
}
