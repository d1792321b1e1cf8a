import { at, groupBy } from "@tandem/core/common";
import { centre, type Point, type Screen } from "@tandem/core/gui";
import type { JudgedPlan, Vote } from "@tandem/core/learning";
import clsx from "clsx";
import type { ReactNode } from "react";
import { HIT, MISS, PointMark } from "#features/screens/marks.tsx";
import type { Tag } from "#features/screens/screen-view.tsx";
import { Badge } from "#ui/badge.tsx";
import { percent } from "#ui/format.ts";
import { type Column, Table } from "#ui/table.tsx";

/** The letter stands for the grounder on the screen. */
type LetteredVote = Vote & { letter: string };

const letterOf = (index: number): string => String.fromCharCode("A".charCodeAt(0) + index);

/** Grounders often agree, so the votes for one point share a mark. */
function byPoint(
  votes: readonly Vote[],
  { elements }: Screen,
): { point: Point; votes: LetteredVote[] }[] {
  const placed = votes.flatMap((vote, index) => {
    const box = elements?.find(({ id }) => id !== undefined && id === vote.element)?.box;
    const point = vote.point ?? (box && centre(box));
    return point ? [{ ...vote, point, letter: letterOf(index) }] : [];
  });
  return [...groupBy(placed, ({ point }) => String(point.map(Math.round))).values()].map(
    (same) => ({ point: at(same, 0).point, votes: same }),
  );
}

export function VoteMarks({ votes, screen }: { votes: Vote[]; screen: Screen }): ReactNode {
  return byPoint(votes, screen).map(({ point, votes: same }) => (
    <PointMark key={String(point)} point={point} colour={at(same, 0).hit ? HIT : MISS} />
  ));
}

export function voteTags(votes: readonly Vote[], screen: Screen): Tag[] {
  return byPoint(votes, screen).map(({ point, votes: same }) => ({
    point,
    content: (
      <div aria-hidden className="flex gap-0.5">
        {same.map(({ letter, hit, weight }) => (
          <span
            key={letter}
            className={clsx(
              "whitespace-nowrap rounded px-1 font-medium text-paper text-xs leading-5 ring-1 ring-paper",
              hit ? "bg-hit" : "bg-miss",
            )}
          >
            {letter} {weight.toFixed(2)}
          </span>
        ))}
      </div>
    ),
  }));
}

const columns: Column<LetteredVote & { name: string | undefined }>[] = [
  {
    title: "Grounder",
    cell: ({ letter, name }) => (
      <>
        <span className="mr-2 font-medium text-muted text-xs">{letter}</span>
        {name}
      </>
    ),
  },
  {
    title: "Verdict",
    cell: ({ hit, point, element }) => (
      <Badge tone={hit ? "good" : "bad"}>
        {hit ? "hit" : (point ?? element) === undefined ? "found nothing" : "miss"}
      </Badge>
    ),
  },
  {
    title: "Confidence",
    className: "text-right text-muted",
    // A grounder reports a log-probability.
    cell: ({ confidence }) => (confidence === undefined ? "–" : percent(Math.exp(confidence), 0)),
  },
  { title: "Weight", className: "text-right", cell: ({ weight }) => weight.toFixed(2) },
];

function whyNoVotes({ passesGate, reward }: JudgedPlan): string {
  if (!passesGate) return "its type or value is not the reference's, so it earns 0.";
  return reward > 0
    ? "the action has no target, so the right type and value earn 1."
    : "it describes no target, so it earns 0.";
}

export function VoteTable({
  judged,
  grounders,
}: {
  judged: JudgedPlan;
  grounders: readonly string[];
}): ReactNode {
  if (judged.votes.length === 0) {
    return <p className="text-muted">None was asked: {whyNoVotes(judged)}</p>;
  }
  const rows = judged.votes.map((vote, index) => ({
    ...vote,
    letter: letterOf(index),
    name: grounders[index],
  }));
  return (
    <>
      <Table name="Grounders" columns={columns} rows={rows} />
      <p className="text-muted text-xs">
        The reward is the weight of the grounders that hit. The advantage is its distance from the
        group's mean, in deviations.
      </p>
    </>
  );
}
