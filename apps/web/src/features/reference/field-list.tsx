import type { ReactNode } from "react";
import { counted } from "#ui/format.ts";
import { Prose } from "./prose.tsx";
import type { Shape } from "./shape.ts";

interface Properties extends Pick<Shape, "fields"> {
  variants?: Shape["variants"];
  /** A request marks what must be sent, and an answer what may be absent. */
  side: "request" | "answer";
}

function Fold({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <details>
      <summary className="wrap-anywhere cursor-pointer py-1 text-muted text-xs hover:text-ink">
        {title}
      </summary>
      <div className="ml-1 border-line border-l pl-3">{children}</div>
    </details>
  );
}

export function FieldList({ fields, variants = [], side }: Properties): ReactNode {
  if (variants.length > 0) {
    return variants.map(({ title, fields }) => (
      <Fold key={title} title={title}>
        <FieldList fields={fields} side={side} />
      </Fold>
    ));
  }
  const ordered =
    side === "request"
      ? fields.toSorted((a, b) => Number(b.required) - Number(a.required))
      : fields;
  return (
    <ul className="divide-y divide-line">
      {ordered.map(({ name, type, required, notes, description, fields, variants }) => (
        <li key={name} className="py-1.5">
          <p className="wrap-anywhere flex flex-wrap items-baseline gap-x-2 text-muted text-xs">
            <code className="font-medium text-ink">{name}</code>
            {[type, ...notes].join(" · ")}
            {side === "request" && required && <span className="text-accent">required</span>}
            {side === "answer" && !required && <span>· may be absent</span>}
          </p>
          {description && (
            <p className="text-muted">
              <Prose text={description} />
            </p>
          )}
          {fields.length > 0 && (
            <Fold title={counted(fields.length, "field")}>
              <FieldList fields={fields} side={side} />
            </Fold>
          )}
          {variants.length > 0 && <FieldList fields={[]} variants={variants} side={side} />}
        </li>
      ))}
    </ul>
  );
}
