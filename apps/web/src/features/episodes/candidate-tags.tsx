import { at, groupBy } from "@tandem/core/common";
import type { Action, Point, Screen } from "@tandem/core/gui";
import { pointOf, targetOf } from "#features/screens/action-marks.tsx";
import type { Tag } from "#features/screens/screen-view.tsx";

export interface NamedAction {
  name: string;
  action: Action;
  colour: string;
}

/** At the end of its element, so that a tag leaves the element's own text to be read. */
function anchorOf(action: Action, screen: Screen): Point | undefined {
  const box = targetOf(action, screen)?.box;
  return box ? [box[2], (box[1] + box[3]) / 2] : pointOf(action, screen);
}

/** The actions' names, for `ScreenView`. Those of one point stand side by side, and fade under the pointer. */
export function nameTags(actions: readonly NamedAction[], screen: Screen): Tag[] {
  const placed = actions.flatMap((named) => {
    const point = anchorOf(named.action, screen);
    return point ? [{ ...named, point }] : [];
  });
  return [...groupBy(placed, ({ point }) => String(point)).values()].map((together) => ({
    point: at(together, 0).point,
    content: (
      <span className="-mx-2 pointer-events-auto flex gap-0.5 hover:opacity-15">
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
