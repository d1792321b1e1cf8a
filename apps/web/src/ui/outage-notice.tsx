"use client";

import { Unplug } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { findOutage } from "./lab-outage.ts";

const EVERY_MS = 3_000;

/** Says so for as long as the lab is down, since the page around it would look alive. */
export function OutageNotice(): ReactNode {
  const [outage, setOutage] = useState<string | null>(null);
  useEffect(() => {
    let isAsking = false;
    const timer = setInterval(async () => {
      if (document.hidden || isAsking) return;
      isAsking = true;
      setOutage(await findOutage());
      isAsking = false;
    }, EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  if (!outage) return null;
  return (
    <p
      role="alert"
      className="card sticky top-2 z-20 flex gap-2 border-bad bg-page px-3 py-2 shadow-lg"
    >
      <Unplug size={14} className="mt-0.5 shrink-0 text-bad" />
      <span>
        <span className="font-medium text-bad">{outage}</span> What you see may be out of date. This
        page keeps asking, and runs go on from where they were once the lab is back.
      </span>
    </p>
  );
}
