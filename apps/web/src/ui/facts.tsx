import { Fragment, type ReactNode } from "react";

/** Names and values. A fact without a value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="grid grid-cols-[7rem_minmax(0,1fr)] gap-x-3 gap-y-1.5">
      {Object.entries(facts).map(([name, value]) =>
        value ? (
          <Fragment key={name}>
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </Fragment>
        ) : null,
      )}
    </dl>
  );
}
