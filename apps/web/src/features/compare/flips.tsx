import { firstDifference, traceOf } from "@tandem/core/scoring";
import Link from "next/link";
import type { ReactNode } from "react";
import { SideBySide } from "#features/episodes/side-by-side.tsx";
import type { Api, ItemOf } from "#server/api/root.ts";
import { pageApi } from "#server/page-api.ts";
import { withQuery } from "#ui/address.ts";
import { label, wholeNumber } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import type { ComparedPair } from "./compared-pair.ts";
import { StepsSideBySide } from "./steps-side-by-side.tsx";

type Flip = ItemOf<Api["comparisons"]["items"]>;

const MOST_LISTED = 100;
const changes = ["improved", "regressed"] as const;

/** The items on which two results disagree, and one of them as each saw it. */
export async function Flips(pair: ComparedPair): Promise<ReactNode> {
  const { compared, names, path, query } = pair;
  const { api } = await pageApi();
  const ids = { after: compared.after.id, before: compared.before.id };
  const lists = await Promise.all(
    changes.map(async (change) => ({
      change,
      ...(await api.comparisons.items({ ...ids, items: "shared", change, limit: MOST_LISTED })),
    })),
  );
  const all = lists.flatMap(({ items }) => items);
  const chosen =
    all.find(({ cluster, id }) => cluster === query.cluster && id === query.item) ?? all[0];
  const noun = compared.after.board.kind === "suite" ? "seed" : "index";
  if (!chosen) return null;
  return (
    <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[16rem_minmax(0,1fr)]">
      <div className="flex min-w-0 flex-col gap-4">
        {lists.map(({ change, items, nextCursor }) => {
          const count = wholeNumber(compared.counts[change]);
          return (
            <Section
              key={change}
              title={label(change)}
              aside={nextCursor ? `The first ${MOST_LISTED} of ${count}` : count}
            >
              <ul className="card max-h-64 overflow-y-auto p-1">
                {items.length === 0 && <li className="px-2 py-1 text-muted">None.</li>}
                {items.map((flip) => (
                  <li key={`${flip.cluster} ${flip.id}`}>
                    <Link
                      href={withQuery(path, {
                        ...query,
                        cluster: flip.cluster,
                        item: flip.id,
                        step: undefined,
                      })}
                      prefetch={false}
                      scroll={false}
                      title={flip.instruction}
                      aria-current={flip === chosen ? "true" : undefined}
                      className="row justify-between"
                    >
                      <span className="truncate">{flip.cluster}</span>
                      <span className="whitespace-nowrap text-muted text-xs">
                        {noun} {flip.id}
                      </span>
                    </Link>
                  </li>
                ))}
              </ul>
            </Section>
          );
        })}
      </div>
      <Section title={`${chosen.cluster}, ${noun} ${chosen.id}`}>
        {noun === "seed" ? (
          <Episodes flip={chosen} names={names} />
        ) : (
          <StepsSideBySide {...pair} episode={chosen.cluster} index={Number(chosen.id)} />
        )}
      </Section>
    </div>
  );
}

async function Episodes({
  flip,
  names,
}: {
  flip: Flip;
  names: ComparedPair["names"];
}): Promise<ReactNode> {
  const { api } = await pageApi();
  if (!flip.before || !flip.after) {
    return <p className="text-muted">The lab does not hold both results' episodes.</p>;
  }
  const [before, after] = await Promise.all([
    api.episodes.get({ id: flip.before }),
    api.episodes.get({ id: flip.after }),
  ]);
  const start = firstDifference(traceOf(before), traceOf(after));
  return (
    <>
      <p className="wrap-anywhere text-muted">{flip.instruction}</p>
      <SideBySide
        key={before.id + after.id}
        left={{ title: names.before, episode: before, start }}
        right={{ title: names.after, episode: after, start }}
      />
    </>
  );
}
