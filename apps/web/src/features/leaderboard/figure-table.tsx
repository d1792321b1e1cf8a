import type { ReactNode } from "react";
import { metricName } from "#features/results/metric-names.ts";
import type { LeaderboardView, SharedBoard } from "#server/leaderboards/schemas.ts";
import { percent } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { training } from "./entry-facts.ts";
import { RemoveFigure } from "./remove-buttons.tsx";

type Figure = (SharedBoard | LeaderboardView)["figures"][number];

interface Properties {
  leaderboard: SharedBoard | LeaderboardView;
  removable?: boolean;
}

export function FigureTable({ leaderboard, removable }: Properties): ReactNode {
  const { board, headline, figures } = leaderboard;
  if (figures.length === 0) return null;
  const columns: Column<Figure>[] = [
    {
      title: "Agent and source",
      className: "wrap-anywhere whitespace-normal py-1.5",
      cell: ({ name, source, url, note, trainedOnThese }) => (
        <>
          <div className="font-medium">{name}</div>
          <div className="text-muted text-xs">
            <cite className="not-italic">
              {url ? (
                <a className="link" href={url} rel="noreferrer nofollow">
                  {source}
                </a>
              ) : (
                source
              )}
            </cite>
            {` · ${training(trainedOnThese, board) ?? "training unknown"}`}
            {note && ` · ${note}`}
          </div>
        </>
      ),
    },
    {
      title: metricName(headline),
      className: "w-24 text-right font-medium",
      cell: ({ value }) => percent(value),
    },
  ];
  if (removable) {
    columns.push({
      title: "Figure",
      className: "w-20 text-right",
      cell: (figure) => "id" in figure && <RemoveFigure id={figure.id} name={figure.name} />,
    });
  }
  return (
    <Section title="Published figures" aside="Reported by others. Not run here, and not ranked">
      <div className="*:border-edge *:border-dashed">
        <Table<Figure>
          name="Published figures"
          columns={columns}
          rows={figures}
          keyOf={(figure) => JSON.stringify(figure)}
        />
      </div>
    </Section>
  );
}
