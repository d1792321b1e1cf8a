"use client";

import { InputError } from "@tandem/core/common";
import { webUrl } from "@tandem/core/environments";
import { type ReactNode, useState } from "react";
import { withQuery } from "#ui/address.ts";
import { apiClient } from "#ui/api-client.ts";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { teachAddress } from "./ways.ts";

/** The least that a site needs. Its own page has the other settings. */
export function NewSiteForm(): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const { values, field, otherProblems } = useForm({ name: "", url: "" }, problems);
  const [disposable, setDisposable] = useState(false);
  const add = onSubmit(async () => {
    const url = webUrl(values.url.trim());
    if (!url) throw InputError.at("origins", "must start with http:// or https://");
    const site = { name: values.name, origins: [url.origin], disposable };
    const { name } = await apiClient.sites.add.mutate(site);
    return withQuery(teachAddress(name), { url: url.origin + url.pathname });
  });
  return (
    <form onSubmit={add} className="card flex flex-col gap-3 p-4">
      {field("name", "Name", { placeholder: "shop", required: true })}
      {field("url", "Address", {
        path: "origins",
        help: "Its first page, as the lab's machine reaches it.",
        placeholder: "https://staging.example.com/admin",
        required: true,
      })}
      <label className="flex items-start gap-2">
        <input
          type="checkbox"
          className="mt-1 accent-accent"
          checked={disposable}
          onChange={({ target }) => setDisposable(target.checked)}
        />
        <span>
          <span className="font-medium">Disposable</span>
          <span className="block text-muted text-xs">
            A test copy, whose data agents may change at random. Otherwise each change waits for
            approval.
          </span>
        </span>
      </label>
      {otherProblems()}
      <button type="submit" disabled={pending} className="button button-primary self-start">
        Add site
      </button>
    </form>
  );
}
