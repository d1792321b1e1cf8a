import { actionValue } from "@tandem/core/gui";
import type { BrowserView } from "@tandem/core/serving";
import { Circle } from "lucide-react";
import { type ReactNode, type SyntheticEvent, useState } from "react";
import type { LiveBrowser } from "#features/live/use-live-browser.ts";
import { Badge } from "#ui/badge.tsx";
import { Problems } from "#ui/field.tsx";
import { label, quoted } from "#ui/format.ts";
import { TextField } from "#ui/text-field.tsx";
import { useForm } from "#ui/use-form.tsx";
import { DEMONSTRATIONS_A_JOB } from "./ways.ts";

interface RecordingProperties {
  demonstration: NonNullable<BrowserView["demonstration"]>;
  isWaiting: boolean;
  onSave(status: "done" | "impossible", answer: string): void;
  onDiscard(): void;
}

function Recording({
  demonstration,
  isWaiting,
  onSave,
  onDiscard,
}: RecordingProperties): ReactNode {
  const { instruction, steps, objection } = demonstration;
  const [answer, setAnswer] = useState("");
  const lines = steps.map(({ action, target }, index) => {
    const value = quoted(actionValue(action));
    const words = [label(action.type.replace("_", " ")), value, value && target && "in", target];
    return { index, text: words.filter(Boolean).join(" ") };
  });
  const cannotSave = isWaiting || objection !== null;
  return (
    <>
      <p className="wrap-anywhere">
        <Badge tone="bad">
          <Circle size={8} fill="currentColor" /> Recording
        </Badge>{" "}
        <span className="font-medium">{instruction}</span>
      </p>
      {objection && <Problems problems={[{ field: "", message: objection }]} />}
      {lines.length > 0 ? (
        <ol aria-label="Steps so far" className="wrap-anywhere list-decimal pl-6 marker:text-muted">
          {lines.map(({ index, text }) => (
            <li key={index}>{text}</li>
          ))}
        </ol>
      ) : (
        !objection && <p className="text-muted">Do that in the browser. Your steps appear here.</p>
      )}
      <TextField
        label="Answer"
        placeholder="Only if it asks a question"
        problems={[]}
        value={answer}
        onChange={setAnswer}
      />
      <div className="flex flex-wrap gap-2">
        <button
          type="button"
          className="button button-primary"
          disabled={cannotSave}
          onClick={() => onSave("done", answer)}
        >
          Save
        </button>
        <button
          type="button"
          className="button px-2"
          title="Teaches the agent to give up, as when the record does not exist"
          disabled={cannotSave}
          onClick={() => onSave("impossible", answer)}
        >
          Save as impossible
        </button>
        <button type="button" className="button px-2" disabled={isWaiting} onClick={onDiscard}>
          Discard
        </button>
      </div>
    </>
  );
}

/** Starts a demonstration, follows it, and saves it. `jobs` are those shown so far, the latest last. */
export function RecordingStep({
  browser,
  jobs,
}: {
  browser: LiveBrowser;
  jobs: string[];
}): ReactNode {
  const { view, send, isBusy } = browser;
  const { values, setValues, field } = useForm({ job: jobs.at(-1) ?? "", instruction: "" }, []);
  const isWaiting = !view || view.held.length > 0;

  function record(event: SyntheticEvent): void {
    event.preventDefault();
    send({ type: "record", ...values });
  }

  if (view?.demonstration) {
    return (
      <Recording
        demonstration={view.demonstration}
        isWaiting={isWaiting || isBusy}
        onDiscard={() => send({ type: "reset" })}
        onSave={(status, answer) => {
          send({ type: "save", status, answer });
          setValues({ ...values, instruction: "" });
        }}
      />
    );
  }
  return (
    <form onSubmit={record} className="flex flex-col gap-3">
      <p className="text-muted">
        Show each job about {DEMONSTRATIONS_A_JOB} times with different values, worded as you would
        ask for it. It starts from the page that the browser is on.
      </p>
      {field("job", "Job", {
        placeholder: "Reorder a product",
        suggestions: [...new Set(jobs)],
        required: true,
        maxLength: 100,
      })}
      {field("instruction", "Instruction", {
        placeholder: "Order 40 more bolts",
        rows: 2,
        required: true,
      })}
      <button
        type="submit"
        className="button button-primary self-start"
        disabled={isWaiting || isBusy}
      >
        Start recording
      </button>
    </form>
  );
}
