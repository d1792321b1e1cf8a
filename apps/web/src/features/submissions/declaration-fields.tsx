import type { Problem } from "@tandem/core/common";
import { type Declaration, sights } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { Field, problemsAt } from "#ui/field.tsx";

interface Properties {
  declared: Declaration;
  problems: readonly Problem[];
  onChange(declared: Declaration): void;
}

const amounts = [
  { key: "cost", label: "Cost", help: "Of all the predictions, in US dollars." },
  { key: "secondsPerStep", label: "Latency", help: "The model's seconds for one step." },
] as const;

/** What the lab cannot tell from predictions. A field that is left alone stays unknown. */
export function DeclarationFields({ declared, problems, onChange }: Properties): ReactNode {
  const problemsOf = (key: keyof Declaration): Problem[] => problemsAt(problems, `declared.${key}`);
  return (
    <>
      <Field
        beside
        label="Saw"
        help="What the model was shown. The leaderboard marks this and the rest as declared."
        problems={problemsOf("saw")}
      >
        {(control) => (
          <select
            {...control}
            className="input"
            onChange={({ target: { value } }) => {
              const saw = sights.filter((sight) => value.includes(sight));
              onChange({ ...declared, saw: value ? saw : undefined });
            }}
          >
            <option value="">unknown</option>
            {[...sights, sights.join(" and ")].map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        )}
      </Field>
      <Field
        beside
        label="Trained on this split"
        help="Whether the model learned from these very steps."
        problems={problemsOf("trainedOnThese")}
      >
        {(control) => (
          <select
            {...control}
            className="input"
            onChange={({ target: { value } }) =>
              onChange({ ...declared, trainedOnThese: value ? value === "yes" : undefined })
            }
          >
            <option value="">unknown</option>
            <option>no</option>
            <option>yes</option>
          </select>
        )}
      </Field>
      {amounts.map(({ key, ...texts }) => (
        <Field key={key} beside {...texts} problems={problemsOf(key)}>
          {(control) => (
            <input
              {...control}
              type="number"
              min={0}
              step="any"
              className="input"
              placeholder="unknown"
              onChange={({ target: { value } }) =>
                onChange({ ...declared, [key]: value ? Number(value) : undefined })
              }
            />
          )}
        </Field>
      ))}
    </>
  );
}
