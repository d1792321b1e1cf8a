import type { ReactNode } from "react";
import { curlOf, variablesIn } from "./curl.ts";
import { FieldList } from "./field-list.tsx";
import { Prose } from "./prose.tsx";
import { RouteName } from "./route-name.tsx";
import type { Content, Operation } from "./topics.ts";

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <h3 className="mb-1 font-semibold text-xs">{title}</h3>
      {children}
    </div>
  );
}

function ContentView({
  mediaType,
  shape,
  side,
}: Content & { side: "request" | "answer" }): ReactNode {
  if (shape && shape.fields.length + shape.variants.length > 0) {
    return <FieldList fields={shape.fields} variants={shape.variants} side={side} />;
  }
  return <code className="text-muted text-xs">{mediaType}</code>;
}

export function OperationCard({ operation }: { operation: Operation }): ReactNode {
  const { anchor, method, path, summary, access, query, body, answer } = operation;
  const command = curlOf(operation);
  const variables = variablesIn(command ?? "");
  return (
    <article id={anchor} className="card scroll-mt-4 target:border-accent">
      <header className="flex flex-wrap items-center gap-x-4 gap-y-1 rounded-t-lg border-line border-b bg-panel px-4 py-2">
        <h2>
          <RouteName method={method} path={path} />
        </h2>
        <p className="mr-auto">
          <Prose text={summary} />
        </p>
        <p className="text-muted text-xs">
          {access ? `Role ${access.role} · scope ${access.scope}` : "Needs no token"}
        </p>
      </header>
      <div className="grid gap-x-8 gap-y-4 p-4 lg:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-4">
          {command && (
            <div className="flex flex-col gap-1">
              <pre className="code wrap-anywhere whitespace-pre-wrap">{command}</pre>
              {variables.length > 0 && (
                <p className="text-muted text-xs">
                  First set <code>{variables.join(", ")}</code> in your shell.
                </p>
              )}
            </div>
          )}
          {query.length > 0 && (
            <Part title="Query">
              <FieldList fields={query} side="request" />
            </Part>
          )}
          {body && (
            <Part title={body.shape?.variants.length ? "Body, one of" : "Body"}>
              <ContentView {...body} side="request" />
            </Part>
          )}
        </div>
        {answer && (
          <Part title="Answer">
            <ContentView {...answer} side="answer" />
          </Part>
        )}
      </div>
    </article>
  );
}
