import type { Problem } from "@tandem/core/common";
import type { ReactNode } from "react";
import { type ControlProperties, Field } from "#ui/field.tsx";
import { Options } from "#ui/options.tsx";
import { TextInput } from "#ui/text-input.tsx";
import { fromText, fromYaml, pairsFromText, pairsToText, toText, toYaml } from "./draft.ts";
import type { Setting } from "./settings.ts";
import { TaskPicker } from "./task-picker.tsx";

interface Properties {
  title: string;
  setting: Setting;
  value: unknown;
  problems: readonly Problem[];
  onChange(value: unknown): void;
}

/** A setting that is typed as YAML has many parts, so a problem must say which. */
const withItsField = ({ field, message }: Problem): Problem => ({
  field,
  message: `${field}: ${message}`,
});

export function SettingField({ title, setting, value, problems, onChange }: Properties): ReactNode {
  const { help, fallback, control } = setting;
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
            <Options options={control.options} />
          </select>
        );
      case "switch":
        return (
          <input
            {...shared}
            type="checkbox"
            className="mt-2 size-4 accent-accent"
            checked={/^(true|yes)$/i.test(String(value ?? fallback))}
            onChange={({ target }) => change(target.checked)}
          />
        );
      case "text":
        return (
          <TextInput
            {...shared}
            suggestions={control.suggestions}
            placeholder={toText(fallback) || (control.list ? "one, another" : undefined)}
            defaultValue={toText(value)}
            onChange={({ target }) => onChange(fromText(target.value, control))}
          />
        );
      case "tasks":
        return (
          <TaskPicker
            control={shared}
            tasks={control.tasks}
            chosen={[value ?? []].flat().map(toText)}
            onChange={onChange}
          />
        );
      case "pairs":
        return (
          <TextInput
            {...shared}
            placeholder="name=value, name=value"
            defaultValue={pairsToText(value)}
            onChange={({ target }) => onChange(pairsFromText(target.value))}
          />
        );
      case "yaml": {
        // Only a one-line field can offer names.
        const inline = control.suggestions.length > 0;
        const text = {
          ...shared,
          spellCheck: false,
          placeholder: toYaml(fallback, true).replace(/^(\[\]|\{\})?$/, "YAML"),
          defaultValue: toYaml(value, inline),
          onChange: ({ target }: { target: HTMLInputElement | HTMLTextAreaElement }) => {
            const reading = fromYaml(target.value);
            // The browser shows this beside the field, and holds the form back.
            target.setCustomValidity("error" in reading ? reading.error : "");
            onChange("error" in reading ? target.value : reading.value);
          },
        };
        return inline ? (
          <TextInput {...text} suggestions={control.suggestions} />
        ) : (
          <textarea
            {...text}
            className="input field-sizing-content h-auto max-h-64 min-h-8 py-1.5 font-mono text-xs"
          />
        );
      }
    }
  }

  return (
    <div className="px-4 py-2.5">
      <Field
        beside
        label={title}
        help={help}
        problems={control.kind === "yaml" ? problems.map(withItsField) : problems}
      >
        {input}
      </Field>
    </div>
  );
}
