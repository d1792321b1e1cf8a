import { at, groupBy } from "@tandem/core/common";
import type { Critique } from "@tandem/core/critique";
import { type Action, actionValue, type Screen } from "@tandem/core/gui";
import type { ReactNode } from "react";
import { Badge } from "#ui/badge.tsx";
import { quoted } from "#ui/format.ts";
import { pointOf, targetOf } from "./action-marks.tsx";
import { actionText } from "./action-text.ts";
import type { Tag } from "./screen-view.tsx";

export interface NamedAction {
  name: string;
  action: Action;
  colour: string;
}

/** Such as `type “ada” on textbox “Name”`. */
export function actionInWords(action: Action, screen: Screen): string {
  const target = targetOf(action, screen);
  if (!target || action.type === "drag") return actionText(action);
  const name = quoted(target.text || target.label) || target.id;
  return [action.type, quoted(actionValue(action)), "on", target.role ?? "element", name]
    .filter(Boolean)
    .join(" ");
}

/** The actions' names, for `ScreenView`. Those of one point stand side by side. */
export function nameTags(actions: readonly NamedAction[], screen: Screen): Tag[] {
  const placed = actions.flatMap((named) => {
    const point = pointOf(named.action, screen);
    return point ? [{ ...named, point }] : [];
  });
  return [...groupBy(placed, ({ point }) => String(point)).values()].map((together) => ({
    point: at(together, 0).point,
    content: (
      <span className="flex gap-0.5">
        {together.map(({ name, colour }) => (
          <span
            key={name}
            data-mark="name"
            className="min-w-5 whitespace-nowrap rounded px-1.5 text-center font-medium text-paper text-xs leading-5 ring-1 ring-paper"
            style={{ background: colour }}
          >
            {name}
          </span>
        ))}
      </span>
    ),
  }));
}

export function CritiqueBadge({ critique: { accepted } }: { critique: Critique }): ReactNode {
  return <Badge tone={accepted ? "good" : "bad"}>{accepted ? "Accepted" : "Rejected"}</Badge>;
}
