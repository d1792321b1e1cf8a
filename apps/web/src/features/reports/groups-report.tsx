"use client";

import type { Problem } from "@tandem/core/common";
import type { Group } from "@tandem/core/experiments";
import { type ReactNode, useEffect, useState } from "react";
import { apiClient, problemsFrom } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { GroupPlayer } from "./group-player.tsx";

type Loaded = { grounders: string[]; groups: Group[] } | { problems: Problem[] };

/** Fetches the groups itself, once, so that the polling of a live run does not send them again. */
export function GroupsReport({ run, report }: { run: string; report: number }): ReactNode {
  const [loaded, setLoaded] = useState<Loaded>();
  useEffect(() => {
    apiClient.reports.get.query({ id: run, report }).then(
      (answer) => setLoaded(answer.kind === "groups" ? answer : { grounders: [], groups: [] }),
      (error: unknown) => setLoaded({ problems: problemsFrom(error) }),
    );
  }, [run, report]);
  if (!loaded) return <p className="text-muted">Loading the groups…</p>;
  if ("problems" in loaded) return <Problems problems={loaded.problems} />;
  if (loaded.groups.length === 0) return <p className="text-muted">This round kept no groups.</p>;
  return <GroupPlayer {...loaded} />;
}
