"use client";

import { defaultApproval, type SiteSettings } from "@tandem/core/environments";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Field, Problems, problemsAt, problemsBesides } from "#ui/field.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { type AccessDraft, AccessFields, accessPaths } from "./access-fields.tsx";
import { LinesField } from "./lines-field.tsx";
import { draftOfRules, RuleFields, rulePaths, rulesOf } from "./rule-fields.tsx";
import { type SiteView, siteAddress } from "./view.ts";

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
  const [name, setName] = useState("");
  const [origins, setOrigins] = useState(site?.origins.join("\n") ?? "");
  const [signInUrl, setSignInUrl] = useState(site?.signInUrl ?? "");
  const [disposable, setDisposable] = useState(site?.disposable ?? false);
  const [rules, setRules] = useState(draftOfRules(site));
  const [access, setAccess] = useState<AccessDraft>({ certificate: site?.certificate });
  const { pending, problems, run } = useMutation();

  function save(event: SyntheticEvent): void {
    event.preventDefault();
    const settings = {
      origins: origins.split(/[\s,]+/).filter(Boolean),
      signInUrl: signInUrl.trim() || null,
      disposable,
      ...rulesOf(rules),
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
        `Delete “${name}” and its sign-in? What runs on it stops at once, and its suites stop working.`,
      )
    )
      return;
    run(() => apiClient.sites.delete.mutate({ id }).then(() => "/sites"));
  }

  return (
    <form onSubmit={save} className="card flex flex-col gap-3 p-4">
      {!site && (
        <Field label="Name" problems={problemsAt(problems, "name")}>
          {(control) => (
            <input
              {...control}
              className="input"
              autoComplete="off"
              placeholder="staging"
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
          )}
        </Field>
      )}
      <LinesField
        label="Origins"
        help="One a line: the site's own first, then its APIs, CDNs and sign-in service."
        placeholder="https://staging.example.com"
        rows={3}
        problems={problemsAt(problems, "origins")}
        value={origins}
        onChange={setOrigins}
      />
      <Field
        label="Sign-in page"
        help="Optional. A browser that is sent there knows that the sign-in has expired."
        problems={problemsAt(problems, "signInUrl")}
      >
        {(control) => (
          <input
            {...control}
            className="input"
            autoComplete="off"
            placeholder="https://staging.example.com/login"
            value={signInUrl}
            onChange={({ target }) => setSignInUrl(target.value)}
          />
        )}
      </Field>
      <label className="flex items-start gap-2">
        <input
          type="checkbox"
          className="mt-1 accent-accent"
          checked={disposable}
          onChange={({ target }) => {
            setDisposable(target.checked);
            setRules({ ...rules, approval: defaultApproval(target.checked) });
          }}
        />
        <span>
          <span className="font-medium">Disposable</span>
          <span className="block text-muted text-xs">
            Its data may be changed at random. Exploration needs this.
          </span>
        </span>
      </label>
      <RuleFields draft={rules} problems={problems} onChange={setRules} />
      <AccessFields
        stored={site?.secrets ?? []}
        draft={access}
        problems={problems}
        onChange={setAccess}
      />
      <Problems
        problems={problemsBesides(problems, [
          "name",
          "origins",
          "signInUrl",
          ...rulePaths,
          ...accessPaths,
        ])}
      />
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
