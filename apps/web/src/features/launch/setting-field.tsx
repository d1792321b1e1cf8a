import type { Problem } from "@tandem/core/common";
import type { ReactNode } from "react";
import { type ControlProperties, Field } from "#ui/field.tsx";
import { label } from "#ui/format.ts";
import { fromText, pairsFromText, pairsToText, toText } from "./draft.ts";
import type { Setting } from "./settings.ts";

interface Properties {
  setting: Setting;
  value: unknown;
  problems: readonly Problem[];
  onChange(value: unknown): void;
}

/** A setting that only the YAML holds has many parts, so a problem must say which. */
const withItsField = ({ field, message }: Problem): Problem => ({
  field,
  message: `${field}: ${message}`,
});

export function SettingField({ setting, value, problems, onChange }: Properties): ReactNode {
  const { path, help, fallback, control } = setting;
  const change = (next: unknown): void => onChange(next === fallback ? undefined : next);

  function input(shared: ControlProperties): ReactNode {
    switch (control.kind) {
      case "choice":
        return (
          <select
            {...shared}
            className="input"
            value={toText(value ?? fallback)}
            onChange={({ target }) => change(target.value || undefined)}
          >
            {fallback === undefined && <option value="">Default</option>}
            {control.options.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        );
      case "switch":
        return (
          <input
            {...shared}
            type="checkbox"
            className="mt-2 size-4 accent-accent"
            checked={(value ?? fallback) === true}
            onChange={({ target }) => change(target.checked)}
          />
        );
      case "text":
        return (
          <>
            <input
              {...shared}
              className="input"
              autoComplete="off"
              list={control.suggestions.length > 0 ? `${shared.id}-names` : undefined}
              placeholder={toText(fallback) || (control.list ? "one, another" : undefined)}
              defaultValue={toText(value)}
              onChange={({ target }) => onChange(fromText(target.value, control))}
            />
            <datalist id={`${shared.id}-names`}>
              {control.suggestions.map((name) => (
                <option key={name} value={name} />
              ))}
            </datalist>
          </>
        );
      case "pairs":
        return (
          <input
            {...shared}
            className="input"
            autoComplete="off"
            placeholder="name=value, name=value"
            defaultValue={pairsToText(value)}
            onChange={({ target }) => onChange(pairsFromText(target.value))}
          />
        );
      case "yaml":
        return (
          <input
            {...shared}
            disabled
            className="input"
            placeholder={value === undefined ? "Set this in the YAML" : "As set in the YAML"}
          />
        );
    }
  }

  return (
    <div className="px-4 py-2.5">
      <Field
        beside
        label={path
          .slice(path.length > 1 ? 1 : 0)
          .map(label)
          .join(" · ")}
        help={help}
        problems={control.kind === "yaml" ? problems.map(withItsField) : problems}
      >
        {input}
      </Field>
    </div>
  );
}
