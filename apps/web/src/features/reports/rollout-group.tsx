"use client";

import type { Problem } from "@tandem/core/common";
import type { ShownGroup } from "@tandem/core/learning";
import { type ReactNode, useEffect, useState } from "react";
import { apiClient, problemsFrom } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { TrajectoryPlayer } from "./trajectory-player.tsx";

interface Properties {
  run: string;
  report: number;
  group: number;
}

/** Fetches the group itself, once, so that the polling of a live run does not send it again. */
export function RolloutGroup({ run, report, group }: Properties): ReactNode {
  const [loaded, setLoaded] = useState<ShownGroup | { problems: Problem[] }>();
  useEffect(() => {
    apiClient.reports.group
      .query({ id: run, report, group })
      .then(setLoaded, (error: unknown) => setLoaded({ problems: problemsFrom(error) }));
  }, [run, report, group]);
  if (!loaded) return <p className="text-muted">Loading the group…</p>;
  if ("problems" in loaded) return <Problems problems={loaded.problems} />;
  return (
    <>
      <p className="wrap-anywhere font-medium">{loaded.instruction}</p>
      <TrajectoryPlayer {...loaded} />
    </>
  );
}
