import { groupBy, type Problem } from "@tandem/core/common";
import type { ComponentProps, ReactNode } from "react";
import { problemsAt } from "#ui/field.tsx";
import { label } from "#ui/format.ts";
import { type LaunchSettings, valueAt } from "./draft.ts";
import { SettingField } from "./setting-field.tsx";
import { SettingGroup } from "./setting-group.tsx";
import { type Setting, withSetting } from "./settings.ts";

interface Properties {
  settings: readonly Setting[];
  /** The paths of those that always show. */
  main: readonly string[];
  draft: LaunchSettings;
  /** Another one makes the fields anew. */
  edition: number;
  problems: readonly Problem[];
  onChange(draft: LaunchSettings): void;
}

const pathOf = ({ path }: Setting): string => path.join(".");

/** The main settings, and the others folded away by group. */
export function SettingList({
  settings,
  main,
  draft,
  edition,
  problems,
  onChange,
}: Properties): ReactNode {
  const field = (setting: Setting, words: readonly string[]): ReactNode => (
    <SettingField
      key={`${pathOf(setting)} ${edition} ${setting.shape}`}
      title={words.map(label).join(" · ")}
      setting={setting}
      value={valueAt(draft, setting.path)}
      problems={problemsAt(problems, pathOf(setting))}
      onChange={(value) => onChange(withSetting(draft, setting, value))}
    />
  );
  const stateOf = (
    members: Setting[],
  ): Pick<ComponentProps<typeof SettingGroup>, "changed" | "refused"> => ({
    changed: members.filter(({ path }) => valueAt(draft, path) !== undefined).length,
    refused: members.some((setting) => problemsAt(problems, pathOf(setting)).length > 0),
  });

  const first = main.flatMap((path) => settings.filter((setting) => pathOf(setting) === path));
  const others = settings.filter((setting) => !first.includes(setting));
  const groups = groupBy(
    others.filter(({ path }) => path.length > 1),
    ({ path: [group = ""] }) => group,
  );
  return (
    <>
      <div className="card divide-y divide-line">
        {first.map((setting) => field(setting, setting.path))}
      </div>
      <div className="card">
        <SettingGroup title="More settings" help="Each has a default" {...stateOf(others)}>
          {others.map((setting) => setting.path.length === 1 && field(setting, setting.path))}
          {[...groups].map(([group, members]) => (
            <SettingGroup
              key={group}
              title={label(group)}
              help={members[0]?.groupHelp}
              {...stateOf(members)}
            >
              {members.map((setting) => field(setting, setting.path.slice(1)))}
            </SettingGroup>
          ))}
        </SettingGroup>
      </div>
    </>
  );
}
