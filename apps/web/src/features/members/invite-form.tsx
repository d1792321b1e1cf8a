"use client";

import type { MemberRole } from "@tandem/db";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Choice } from "#ui/choice.tsx";
import { Field } from "#ui/field.tsx";
import { ShownOnce } from "#ui/shown-once.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { roles } from "./roles.ts";

export function InviteForm(): ReactNode {
  const [note, setNote] = useState("");
  const [role, setRole] = useState<MemberRole>("member");
  const [link, setLink] = useState<{ url: string; role: MemberRole; note: string | null }>();
  const { pending, problems, run } = useMutation();

  function invite(event: SyntheticEvent): void {
    event.preventDefault();
    run(async () => {
      setLink(await apiClient.invitations.create.mutate({ role, note: note.trim() || undefined }));
      setNote("");
    });
  }

  return (
    <>
      <form onSubmit={invite} className="flex flex-wrap items-start gap-3">
        <Field label="Whom it is for" problems={problems}>
          {(control) => (
            <input
              {...control}
              className="input w-64"
              placeholder="Optional; only admins see it"
              value={note}
              onChange={({ target }) => setNote(target.value)}
            />
          )}
        </Field>
        <Choice label="Role" options={roles} value={role} onChange={setRole} />
        <button type="submit" disabled={pending} className="button button-primary mt-[1.4rem]">
          Create invitation
        </button>
      </form>
      {link && (
        <ShownOnce text={link.url}>
          Send this link to {link.note ?? `the new ${link.role}`}. It cannot be shown again.
        </ShownOnce>
      )}
    </>
  );
}
