"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";
import { findOutage } from "./lab-outage.ts";

/** Keeps a page that the server renders up to date, for as long as this is on it. */
export function AutoRefresh({ seconds }: { seconds: number }): null {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  useEffect(() => {
    if (pending) return;
    const timer = setInterval(async () => {
      // Next answers a failed refresh by leaving for the browser's error page.
      if (document.hidden || (await findOutage())) return;
      startTransition(() => router.refresh());
    }, seconds * 1000);
    return () => clearInterval(timer);
  }, [router, pending, seconds]);
  return null;
}
