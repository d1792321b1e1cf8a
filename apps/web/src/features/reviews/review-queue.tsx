"use client";

import { type ReactNode, useState } from "react";
import { preload } from "react-dom";
import { screenshotAddress } from "#features/screens/screenshot-address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Problems } from "#ui/field.tsx";
import { counted } from "#ui/format.ts";
import { KeyButton } from "#ui/key-button.tsx";
import { CaseView } from "./case-view.tsx";
import type { CaseFilter } from "./load-cases.ts";
import { useQueue } from "./use-queue.ts";

interface Properties {
  filter: CaseFilter;
  maySettle: boolean;
  /** Shown when the filter finds no case. */
  empty: ReactNode;
}

export function ReviewQueue(properties: Properties): ReactNode {
  const [pass, setPass] = useState(0);
  return <Pass key={pass} {...properties} onRestart={() => setPass(pass + 1)} />;
}

/** One walk through the cases, from the first. */
function Pass(properties: Properties & { onRestart(): void }): ReactNode {
  const { filter, maySettle, empty, onRestart } = properties;
  const { passed, ahead, hasMore, problems, answer, skip, undo } = useQueue(filter);
  const [current, upcoming] = ahead;
  if (!current && !hasMore && passed.length === 0) return empty;

  const image = upcoming?.observation.screen.image;
  if (image) preload(screenshotAddress(image), { as: "image" });
  const isOpen = filter.status === "open";
  const leftOpen = passed.filter(({ settledAs }) => settledAs === null).length;
  const last = passed.at(-1);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        {maySettle && (
          <>
            <KeyButton
              letter="R"
              disabled={!current}
              className="text-good"
              onPress={() => answer(true)}
            >
              Right
            </KeyButton>
            <KeyButton
              letter="W"
              disabled={!current}
              className="text-bad"
              onPress={() => answer(false)}
            >
              Wrong
            </KeyButton>
          </>
        )}
        {maySettle && !isOpen && (
          <KeyButton letter="O" disabled={!current} onPress={() => answer(null)}>
            Open again
          </KeyButton>
        )}
        <KeyButton letter="S" disabled={!current} onPress={skip}>
          Skip
        </KeyButton>
        <KeyButton letter="U" disabled={!last} onPress={undo}>
          Undo
        </KeyButton>
        <p role="status" className="ml-1 text-muted">
          {maySettle
            ? last && `The last case ${standingText(last.settledAs)}.`
            : "A viewer can look at cases, and a member settles them."}
        </p>
      </div>
      <Problems problems={problems} />
      {current ? (
        <CaseView review={current} />
      ) : hasMore && problems.length === 0 ? (
        <p className="py-24 text-center text-muted">Loading cases…</p>
      ) : (
        <EmptyState
          title={hasMore ? "The next cases did not load" : "That was the last case"}
          action={
            <button type="button" className="button" onClick={onRestart}>
              Start again
            </button>
          }
        >
          {isOpen && leftOpen > 0 && `You left ${counted(leftOpen, "case")} open. `}
          Settled labels go into the next round of any run on their dataset.
        </EmptyState>
      )}
    </>
  );
}

function standingText(settledAs: boolean | null): string {
  return settledAs === null ? "is open" : `is settled as ${settledAs ? "right" : "wrong"}`;
}
