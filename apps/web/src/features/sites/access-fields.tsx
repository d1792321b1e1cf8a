import type { Problem } from "@tandem/core/common";
import type { Credentials, SiteSecrets, SiteSettings } from "@tandem/core/environments";
import type { ReactNode } from "react";
import { Field, problemsAt } from "#ui/field.tsx";
import { TextField } from "#ui/text-field.tsx";
import { type SiteView, secretTitles } from "./view.ts";

/** A secret is undefined while it is left as it is, and null once it is to be removed. */
export type AccessDraft = SiteSecrets & Pick<SiteSettings, "certificate">;

export const accessPaths = ["certificate", ...Object.keys(secretTitles)];

const STORED = "Stored. Type to replace it";

interface Properties {
  stored: SiteView["secrets"];
  draft: AccessDraft;
  problems: readonly Problem[];
  onChange(draft: AccessDraft): void;
}

/** What gets the lab's browser into a staging site. */
export function AccessFields({ stored, draft, problems, onChange }: Properties): ReactNode {
  const isKept = (name: keyof SiteSecrets): boolean =>
    stored.includes(name) && draft[name] !== null;

  const pair = (name: "basicAuth" | "credentials", help: string): ReactNode => {
    const { username = "", password = "" } = draft[name] ?? {};
    const change = (part: Partial<Credentials>): void => {
      const next = { username, password, ...part };
      onChange({ ...draft, [name]: next.username || next.password ? next : undefined });
    };
    return (
      <Field label={secretTitles[name]} help={help} problems={problemsAt(problems, name)}>
        {(control) => (
          <div className="grid grid-cols-2 gap-2">
            <input
              {...control}
              className="input"
              autoComplete="off"
              placeholder={isKept(name) ? "Stored" : "Username"}
              value={username}
              onChange={({ target }) => change({ username: target.value })}
            />
            <input
              type="password"
              aria-label={`${secretTitles[name]}: password`}
              className="input"
              autoComplete="new-password"
              placeholder={isKept(name) ? "Stored" : "Password"}
              value={password}
              onChange={({ target }) => change({ password: target.value })}
            />
          </div>
        )}
      </Field>
    );
  };

  const removal = (name: keyof SiteSecrets): ReactNode =>
    stored.includes(name) && (
      <label className="flex items-center gap-2 text-xs">
        <input
          type="checkbox"
          className="accent-accent"
          checked={draft[name] === null}
          onChange={({ target }) =>
            onChange({ ...draft, [name]: target.checked ? null : undefined })
          }
        />
        Remove the {secretTitles[name].toLowerCase()}
      </label>
    );

  const hasProblem = accessPaths.some((path) => problemsAt(problems, path).length > 0);
  return (
    <details open={hasProblem || undefined}>
      <summary className="cursor-pointer font-medium">Passwords and certificate</summary>
      <div className="mt-3 flex flex-col gap-3">
        {pair("basicAuth", "For the browser's own password prompt, on any of the origins.")}
        {removal("basicAuth")}
        {pair(
          "credentials",
          "The lab enters these on the sign-in page when it needs a new sign-in.",
        )}
        {removal("credentials")}
        <TextField
          rows={2}
          spellCheck={false}
          label={secretTitles.signInScript}
          help="JavaScript to run in the sign-in page instead. It can use username, password and await."
          placeholder={isKept("signInScript") ? STORED : 'await fetch("/test/sign-in")'}
          problems={problemsAt(problems, "signInScript")}
          value={draft.signInScript ?? ""}
          onChange={(text) => onChange({ ...draft, signInScript: text || undefined })}
        />
        {removal("signInScript")}
        <TextField
          rows={2}
          spellCheck={false}
          label="Certificate"
          help="The site's own, or its issuer's. It is trusted for this site alone."
          placeholder="-----BEGIN CERTIFICATE-----"
          problems={problemsAt(problems, "certificate")}
          value={draft.certificate ?? ""}
          onChange={(text) => onChange({ ...draft, certificate: text || null })}
        />
      </div>
    </details>
  );
}
