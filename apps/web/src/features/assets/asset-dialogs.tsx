import type { AssetKind } from "@tandem/db";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { apiClient } from "#ui/api-client.ts";
import { Choice } from "#ui/choice.tsx";
import { DeleteDialog } from "#ui/delete-dialog.tsx";
import { Dialog } from "#ui/dialog.tsx";
import { Facts } from "#ui/facts.tsx";
import { Problems } from "#ui/field.tsx";
import { Lines } from "#ui/lines.tsx";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { type ShownAsset, targetOf, useDependants } from "./asset.ts";
import { DependantList } from "./dependant-list.tsx";

interface Properties {
  asset: ShownAsset;
  onClose(): void;
}

const KEEPS_WORKING =
  "All of its versions are renamed, and what depends on it keeps working. So does the old name, until something else is given it.";

const renameEffects: Record<AssetKind, string> = {
  agent: KEEPS_WORKING,
  dataset: KEEPS_WORKING,
  endpoint: KEEPS_WORKING,
  model: KEEPS_WORKING,
  submission: "Boards show the new name. An earlier result under the old one ranks again.",
  suite:
    "All of its versions are renamed, and what depends on it keeps working. So does the old name. Its tasks' ids, the rules for them and its demonstrations keep the name that it first had.",
};

export function RenameDialog({ asset, onClose }: Properties): ReactNode {
  const { kind, name } = asset;
  const { answer, problems: refusal } = useDependants(asset);
  const { pending, problems, onSubmit } = useMutation();
  const { values, field, otherProblems } = useForm({ to: name }, [...refusal, ...problems]);
  const path = usePathname();
  const rename = onSubmit(async () => {
    const renamed = await apiClient.assets[kind].rename.mutate({ ...targetOf(asset), ...values });
    onClose();
    // An address that holds the old name would lead elsewhere once that is given again.
    const [, list, segment = "", ...rest] = path.split("/");
    const [, named, version = ""] = decodeURIComponent(segment).match(/^(.*?)(@\d+)?$/) ?? [];
    if (named !== name || asset.reference) return undefined;
    return { instead: ["", list, encodeURIComponent(renamed.name) + version, ...rest].join("/") };
  });
  return (
    <Dialog
      title={`Rename ${name}`}
      decline="Cancel"
      onSubmit={rename}
      onClose={onClose}
      actions={
        <button type="submit" className="button button-primary" disabled={pending}>
          Rename the {kind}
        </button>
      }
    >
      {field("to", "New name", { required: true, maxLength: 100 })}
      <p className="text-muted">{renameEffects[kind]}</p>
      <DependantList answer={answer} />
      {otherProblems()}
    </Dialog>
  );
}

export function ArchiveDialog({ asset, onClose }: Properties): ReactNode {
  const { kind, name } = asset;
  const { answer, problems: refusal } = useDependants(asset);
  const { pending, problems, onSubmit } = useMutation();
  return (
    <Dialog
      title={`Archive ${name}?`}
      decline="Cancel"
      onSubmit={onSubmit(() =>
        apiClient.assets[kind].archive.mutate(targetOf(asset)).then(onClose),
      )}
      onClose={onClose}
      actions={
        <button type="submit" className="button button-primary" disabled={pending}>
          Archive the {kind}
        </button>
      }
    >
      <p className="text-muted">
        Lists and forms stop offering it. It goes on working, its results stay on their boards, and
        you can restore it.
      </p>
      <DependantList answer={answer} />
      <Problems problems={[...refusal, ...problems]} />
    </Dialog>
  );
}

export function DeleteAssetDialog({ asset, onClose }: Properties): ReactNode {
  const { kind, name, version, list } = asset;
  const [reference, setReference] = useState(version ?? asset.reference);
  const meant = { ...asset, reference };
  const { answer, problems } = useDependants(meant);
  const isFree = answer?.dependantCount === 0;
  async function remove(): Promise<unknown> {
    await apiClient.assets[kind].delete.mutate(targetOf(meant));
    return list ? { instead: list } : onClose();
  }
  return (
    <DeleteDialog noun={kind} isAllowed={isFree} {...{ name, problems, remove, onClose }}>
      {version && (
        <Choice
          label="Versions"
          value={reference}
          onChange={setReference}
          options={[
            { value: version, label: "Only this version" },
            { value: asset.reference, label: "All versions" },
          ]}
        />
      )}
      <DependantList answer={answer} />
      {answer && isFree && <Facts facts={{ "Goes for good": <Lines lines={answer.removes} /> }} />}
      {answer && (
        <p className="text-muted">
          {!isFree && "It cannot be deleted while anything depends on it. "}
          To only take it off the lists, archive it.
        </p>
      )}
    </DeleteDialog>
  );
}
