import clsx from "clsx";
import type { ReactNode } from "react";

export function Advantage({ value }: { value: number }): ReactNode {
  return (
    <span className={clsx(value > 0 && "text-good", value < 0 && "text-bad")}>
      {value > 0 && "+"}
      {value.toFixed(2).replace("-", "−")}
    </span>
  );
}
