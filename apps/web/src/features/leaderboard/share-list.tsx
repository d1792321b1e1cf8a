import type { ReactNode } from "react";
import { boardRules, boardTitle } from "#features/results/board-names.ts";
import type { Api, ItemOf } from "#server/api/root.ts";
import { Moment } from "#ui/moment.tsx";
import { RevokeLink } from "./remove-buttons.tsx";
import { CopyLink, DescribeLink } from "./share-buttons.tsx";

interface Properties {
  shares: readonly ItemOf<Api["shares"]["list"]>[];
  /** Says which board each link opens. */
  named?: boolean;
}

export function ShareList({ shares, named }: Properties): ReactNode {
  if (shares.length === 0) return null;
  return (
    <ul className="card divide-y divide-line">
      {shares.map((share) => (
        <li key={share.id} className="flex flex-wrap items-center gap-x-2 gap-y-1.5 px-3 py-2">
          <p className="wrap-anywhere w-full text-muted text-xs">
            {named && (
              <>
                <span className="font-medium text-ink">{boardTitle(share)}</span> ·{" "}
                {boardRules(share.board)} ·{" "}
              </>
            )}
            Made by {share.createdBy}, <Moment at={share.createdAt} />
          </p>
          <CopyLink url={share.url} />
          <RevokeLink id={share.id} name={boardTitle(share)} />
          {!named && <DescribeLink id={share.id} description={share.description} />}
        </li>
      ))}
    </ul>
  );
}
