"use client";

import type { MemberRole } from "@tandem/db";
import { type ReactNode, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { ShownOnce } from "#ui/shown-once.tsx";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { roles } from "./roles.ts";

export function InviteForm(): ReactNode {
  const [link, setLink] = useState<{ url: string; role: MemberRole; note: string | null }>();
  const { pending, problems, onSubmit } = useMutation();
  const form = useForm<{ note: string; role: MemberRole }>({ note: "", role: "member" }, problems);

  const invite = onSubmit(async () => {
    const { note, role } = form.values;
    setLink(await apiClient.invitations.create.mutate({ role, note: note.trim() || undefined }));
    form.setValues({ note: "", role });
  });

  return (
    <>
      <form onSubmit={invite} className="flex flex-wrap items-start gap-3">
        {form.field("note", "Whom it is for", {
          className: "w-64",
          placeholder: "Optional; only admins see it",
        })}
        {form.field("role", "Role", { options: roles })}
        <button type="submit" disabled={pending} className="button button-primary mt-[1.4rem]">
          Create invitation
        </button>
      </form>
      {form.otherProblems()}
      {link && (
        <ShownOnce text={link.url}>
          Send this link to {link.note ?? `the new ${link.role}`}. It cannot be shown again.
        </ShownOnce>
      )}
    </>
  );
}
