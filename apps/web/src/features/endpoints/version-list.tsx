import { apis } from "@tandem/core/llm";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { Facts } from "#ui/facts.tsx";
import { Moment } from "#ui/moment.tsx";

export function VersionList({
  versions,
}: {
  versions: ItemOf<Api["endpoints"]["versions"]>[];
}): ReactNode {
  return (
    <div className="card divide-y divide-line">
      {versions.map(({ id, version, api, model, maxTokens, prompt, extraBody, createdAt }) => (
        <details key={id} className="px-3 py-2">
          <summary className="wrap-anywhere cursor-pointer">
            <span className="mr-3 font-medium">Version {version}</span>
            <span className="text-muted">
              {model} · {prompt.dialect} · <Moment at={createdAt} />
            </span>
          </summary>
          <div className="mt-2 flex flex-col gap-2">
            <Facts
              facts={{
                "Model id": <code className="text-xs">{id}</code>,
                API: apis[api].title,
                Screenshot: prompt.screenshot,
                "Least pixels": prompt.minPixels,
                "Most pixels": prompt.maxPixels,
                "Longest side": prompt.maxSide,
                "Earlier screenshots": prompt.earlierScreenshots,
                "Most tokens": maxTokens,
              }}
            />
            {Object.keys(extraBody).length > 0 && (
              <pre className="code whitespace-pre-wrap">{JSON.stringify(extraBody, null, 2)}</pre>
            )}
            {prompt.system && <pre className="code whitespace-pre-wrap">{prompt.system}</pre>}
            <pre className="code whitespace-pre-wrap">{prompt.template}</pre>
          </div>
        </details>
      ))}
    </div>
  );
}
