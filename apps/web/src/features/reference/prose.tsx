import { Fragment, type ReactNode } from "react";

/** Shows what stands between backticks as code. */
export function Prose({ text }: { text: string }): ReactNode {
  return [...text.matchAll(/`([^`]+)`|[^`]+/g)].map(({ 0: part, 1: code, index }) => (
    <Fragment key={index}>
      {code ? <code className="text-ink text-xs">{code}</code> : part}
    </Fragment>
  ));
}
