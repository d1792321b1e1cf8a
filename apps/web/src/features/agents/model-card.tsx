import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { Facts } from "#ui/facts.tsx";
import { counted, label, wholeNumber } from "#ui/format.ts";

export function ModelCard({
  model,
}: {
  model: ItemOf<Api["agents"]["list"]>["planner"];
}): ReactNode {
  const { tasks } = model.exposure;
  return (
    <section aria-label={label(model.role)} className="card flex flex-col gap-3 p-4">
      <div className="flex items-center justify-between">
        <h2 className="font-semibold">{label(model.role)}</h2>
        <a download href={`/api/v1/models/${model.id}/onnx`} className="button">
          <Download size={14} />
          Download ONNX
        </a>
      </div>
      <Facts
        facts={{
          Backend: model.backend,
          Parameters: wholeNumber(model.parameterCount),
          "Training device": model.device ?? "None: its weights are random",
          "Has seen": tasks.length > 0 && (
            <details>
              <summary className="cursor-pointer">{counted(tasks.length, "live task")}</summary>
              <p className="text-muted">{tasks.join(", ")}</p>
            </details>
          ),
          Model: <span className="font-mono text-xs">{model.id}</span>,
        }}
      />
    </section>
  );
}
