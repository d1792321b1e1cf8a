import { writeYaml } from "@tandem/core/common";
import type { Software } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { Facts } from "#ui/facts.tsx";

interface Properties {
  /** In its exact form. */
  experiment: Record<string, unknown>;
  software: readonly Software[];
  /** The file's first lines are enough to see. */
  short?: boolean;
}

function seedsOf({ seed, seeds, sweep, dataset }: Record<string, unknown>): string {
  const swept = typeof sweep === "object" && sweep && "seeds" in sweep ? sweep.seeds : undefined;
  // An evaluation has seeds only on a suite.
  return [swept ?? seed ?? (dataset ? [] : seeds) ?? []].flat().join(", ");
}

/** The file, the seeds and the code that give a run again. */
export function Repeat({ experiment, software, short }: Properties): ReactNode {
  const file = writeYaml(experiment);
  return (
    <div className="grid items-start gap-3 lg:grid-cols-2">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre tabIndex={0} className={`code ${short ? "max-h-72" : ""}`}>
        {file}
      </pre>
      <div className="card flex flex-col gap-3 p-4">
        <Facts facts={{ Seeds: seedsOf(experiment) }} />
        {software.length === 0 && (
          <p className="text-muted">No worker has recorded its versions.</p>
        )}
        {software.map((code, index) => (
          <div key={JSON.stringify(code)} className="flex flex-col gap-1.5">
            {index > 0 && <p className="text-warn">Then resumed under other code:</p>}
            <Facts
              facts={{
                Tandem: code.tandem,
                Commit: code.commit && (
                  <>
                    <span className="font-mono text-xs">{code.commit}</span>
                    {code.modified && (
                      <span className="block text-warn">with uncommitted changes</span>
                    )}
                  </>
                ),
                "Node.js": code.node,
                "Code hash": code.code && <span className="font-mono text-xs">{code.code}</span>,
              }}
            />
          </div>
        ))}
        <p className="text-muted">
          <a
            className="link"
            download={`${experiment.name}.yaml`}
            href={`data:text/yaml,${encodeURIComponent(file.toWellFormed())}`}
          >
            Download the file
          </a>{" "}
          and give it to <code>tandem run</code>. It holds every default, and names agents by
          version, and models, datasets and suites by content.
        </p>
      </div>
    </div>
  );
}
