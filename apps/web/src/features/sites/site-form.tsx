"use client";

import { approvals, defaultApproval, type SiteSettings } from "@tandem/core/environments";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Choice } from "#ui/choice.tsx";
import { problemsBesides } from "#ui/field.tsx";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { type AccessDraft, AccessFields, accessPaths } from "./access-fields.tsx";
import { approvalTexts, type SiteView, siteAddress } from "./view.ts";

type Settings = Omit<SiteSettings, "name"> & AccessDraft;

/** Only what was edited, so that a page left open cannot undo another admin's stricter rules. */
function changesTo(site: SiteView, settings: Settings): Partial<Settings> {
  const shown = new Map(Object.entries(site));
  const edited = Object.entries(settings).filter(
    ([key, value]) => JSON.stringify(value) !== JSON.stringify(shown.get(key)),
  );
  // Without it, a change of `disposable` would bring the default.
  const approval = settings.disposable === site.disposable ? {} : { approval: settings.approval };
  return { ...Object.fromEntries(edited), ...approval };
}

/** Without a site, it adds one. */
export function SiteForm({ site }: { site?: SiteView }): ReactNode {
  const [disposable, setDisposable] = useState(site?.disposable ?? false);
  const [approval, setApproval] = useState(site?.approval ?? "writes");
  const [access, setAccess] = useState<AccessDraft>({ certificate: site?.certificate });
  const { pending, problems, run } = useMutation();
  const texts = {
    name: "",
    origins: site?.origins.join("\n") ?? "",
    signInUrl: site?.signInUrl ?? "",
    readOnlyUrls: site?.readOnlyUrls.join("\n") ?? "",
    "forbidden.controls": site?.forbidden.controls.join("\n") ?? "",
    "forbidden.urls": site?.forbidden.urls.join("\n") ?? "",
  };
  const { values, field, otherProblems } = useForm(texts, problemsBesides(problems, accessPaths));
  const linesOf = (key: keyof typeof texts): string[] =>
    values[key].split("\n").flatMap((line) => line.trim() || []);

  function save(event: SyntheticEvent): void {
    event.preventDefault();
    const { name } = values;
    const settings = {
      origins: values.origins.split(/[\s,]+/).filter(Boolean),
      signInUrl: values.signInUrl.trim() || null,
      disposable,
      approval,
      readOnlyUrls: linesOf("readOnlyUrls"),
      forbidden: { controls: linesOf("forbidden.controls"), urls: linesOf("forbidden.urls") },
      ...access,
    };
    run(async () => {
      if (!site) return siteAddress((await apiClient.sites.add.mutate({ name, ...settings })).name);
      await apiClient.sites.change.mutate({ id: site.id, ...changesTo(site, settings) });
      setAccess({ certificate: access.certificate });
      return undefined;
    });
  }

  function remove({ id, name }: SiteView): void {
    if (
      !confirm(
        `Delete “${name}” with its sign-in and demonstrations? What runs on it stops at once, and its suites stop working.`,
      )
    )
      return;
    run(() => apiClient.sites.delete.mutate({ id }).then(() => ({ instead: "/sites" })));
  }

  return (
    <form onSubmit={save} className="card flex flex-col gap-3 p-4">
      {!site && field("name", "Name", { placeholder: "staging" })}
      {field("origins", "Origins", {
        help: "One a line: the site's own first, then its APIs, CDNs and sign-in service.",
        placeholder: "https://staging.example.com",
        rows: 3,
        spellCheck: false,
      })}
      {field("signInUrl", "Sign-in page", {
        help: "Optional. A browser that is sent there knows that the sign-in has expired.",
        placeholder: "https://staging.example.com/login",
      })}
      <label className="flex items-start gap-2">
        <input
          type="checkbox"
          className="mt-1 accent-accent"
          checked={disposable}
          onChange={({ target }) => {
            setDisposable(target.checked);
            setApproval(defaultApproval(target.checked));
          }}
        />
        <span>
          <span className="font-medium">Disposable</span>
          <span className="block text-muted text-xs">
            Its data may be changed at random. Exploration needs this.
          </span>
        </span>
      </label>
      <Choice
        label="Writes"
        options={approvals.map((value) => ({ value, label: approvalTexts[value] }))}
        value={approval}
        onChange={setApproval}
      />
      {field("readOnlyUrls", "Read-only URLs", {
        help: "One a line. What is sent to these needs no approval. End with * for any rest.",
        placeholder: "/api/search",
        rows: 2,
        spellCheck: false,
      })}
      {field("forbidden.controls", "Forbidden controls", {
        help: "One a line. No task or episode may press a control whose text has one.",
        placeholder: "Log out",
        rows: 2,
        spellCheck: false,
      })}
      {field("forbidden.urls", "Forbidden URLs", {
        help: "One a line. Nothing is sent to a URL that has one.",
        placeholder: "/logout",
        rows: 2,
        spellCheck: false,
      })}
      <AccessFields
        stored={site?.secrets ?? []}
        draft={access}
        problems={problems}
        onChange={setAccess}
      />
      {otherProblems()}
      <div className="flex justify-between gap-2">
        <button type="submit" disabled={pending} className="button button-primary">
          {site ? "Save" : "Add site"}
        </button>
        {site && (
          <button type="button" disabled={pending} className="button" onClick={() => remove(site)}>
            Delete
          </button>
        )}
      </div>
    </form>
  );
}
