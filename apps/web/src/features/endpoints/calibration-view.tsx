import { at, groupBy } from "@tandem/core/common";
import { centre } from "@tandem/core/gui";
import type { Calibration } from "@tandem/core/llm";
import clsx from "clsx";
import type { ReactNode } from "react";
import { HIT, MISS, PathMark, PointMark } from "#features/screens/marks.tsx";
import { ScreenView } from "#features/screens/screen-view.tsx";
import { Badge } from "#ui/badge.tsx";
import { Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Trial = Calibration["trials"][number];

const sizeOf = ({ screen }: Trial): string => `${screen.width} × ${screen.height}`;

const columns: Column<Trial>[] = [
  { title: "Screen", className: "text-muted", cell: sizeOf },
  { title: "Asked for", cell: ({ description }) => description },
  {
    title: "Result",
    cell: ({ hit, point }) => (
      <Badge tone={hit ? "good" : "bad"}>{hit ? "Hit" : point ? "Miss" : "No point"}</Badge>
    ),
  },
  {
    title: "Answer",
    className: "w-full max-w-0 truncate",
    cell: ({ output }) => (
      <code title={output} className="text-xs">
        {output}
      </code>
    ),
  },
];

export function CalibrationView({ calibration }: { calibration: Calibration }): ReactNode {
  const { verdict, matches, spaces, trials } = calibration;
  const screens = [...groupBy(trials, sizeOf)];
  const hits = spaces.filter((space) => space.hits > 0).map(({ name, hits }) => `${name}: ${hits}`);
  return (
    <Section title="Calibration" aside={hits.length > 0 && `Hits by space · ${hits.join(" · ")}`}>
      <p
        className={clsx(
          "rounded-md px-3 py-2",
          matches ? "bg-good/10 text-good" : "bg-warn/10 text-warn",
        )}
      >
        {verdict}
      </p>
      <div className="my-1 flex gap-3">
        {screens.map(([size, own]) => {
          const { screen } = at(own, 0);
          return (
            <figure
              key={size}
              className="min-w-0 basis-0"
              style={{ flexGrow: screen.width / screen.height }}
            >
              <ScreenView screen={screen} name={`The model's points on a screen of ${size}`}>
                {own.map(
                  ({ description, box, point, hit }) =>
                    point && (
                      <g key={description}>
                        {!hit && <PathMark from={centre(box)} to={point} colour={MISS} />}
                        <PointMark point={point} colour={hit ? HIT : MISS} />
                      </g>
                    ),
                )}
              </ScreenView>
              <figcaption className="mt-1 text-center text-muted text-xs">
                {size}: {own.filter(({ hit }) => hit).length} of {own.length}
              </figcaption>
            </figure>
          );
        })}
      </div>
      <details>
        <summary className="mb-2 cursor-pointer text-muted">The model's answers</summary>
        <Table
          name="Answers"
          columns={columns}
          rows={trials}
          keyOf={(trial) => sizeOf(trial) + trial.description}
        />
      </details>
    </Section>
  );
}
