import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { pageApi } from "#server/page-api.ts";
import { Facts } from "#ui/facts.tsx";
import { counted, label, wholeNumber } from "#ui/format.ts";

export async function ModelCard({
  model,
}: {
  model: ItemOf<Api["agents"]["list"]>["planner"];
}): Promise<ReactNode> {
  const { api } = await pageApi();
  const { name, backend, pretrained, parameterCount, vlm } = await api.models.get({ id: model.id });
  const file =
    backend === "compact"
      ? { route: "onnx", title: "ONNX" }
      : vlm?.rank && { route: "adapter", title: "adapter" };
  const { tasks } = model.exposure;
  return (
    <section aria-label={label(model.role)} className="card flex flex-col gap-3 p-4">
      <div className="flex min-h-8 items-center justify-between">
        <h2 className="font-semibold">{label(model.role)}</h2>
        {file && (
          <a download href={`/api/v1/models/${model.id}/${file.route}`} className="button">
            <Download size={14} />
            Download {file.title}
          </a>
        )}
      </div>
      <Facts
        facts={{
          Name: name,
          Backend: backend,
          "Base model": vlm && <span className="wrap-anywhere">{vlm.base}</span>,
          Dialect: vlm?.dialect,
          Adapter: vlm && (vlm.rank ? `LoRA of rank ${vlm.rank}` : "None"),
          Parameters: parameterCount !== null && wholeNumber(parameterCount),
          "Training device": model.device ?? (!pretrained && "None: its weights are random"),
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
