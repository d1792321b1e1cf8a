"use client";

import { type ReactNode, useSyncExternalStore } from "react";

const styles = {
  day: { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  date: { dateStyle: "medium" },
  clock: { timeStyle: "medium", hourCycle: "h23" },
} satisfies Record<string, Intl.DateTimeFormatOptions>;

const neverChanges = (): (() => void) => () => undefined;

/** In the reader's time zone, which only the browser knows. */
export function Moment({ at, as = "day" }: { at: Date; as?: keyof typeof styles }): ReactNode {
  const timeZone = useSyncExternalStore(
    neverChanges,
    () => undefined,
    () => "UTC",
  );
  return (
    <time dateTime={at.toISOString()} title={at.toISOString()} suppressHydrationWarning>
      {at.toLocaleString("en-US", { ...styles[as], timeZone })}
    </time>
  );
}
