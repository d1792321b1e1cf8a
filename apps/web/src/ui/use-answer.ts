import type { Problem } from "@tandem/core/common";
import { useEffect, useEffectEvent, useState } from "react";
import { problemsFrom } from "./api-client.ts";

interface Reading<Answer> {
  /** Undefined until the lab has answered for this key. */
  answer?: Answer;
  problems: Problem[];
}

/** Asks the API when first drawn, and again whenever `key` changes. */
export function useAnswer<Answer>(key: string, ask: () => Promise<Answer>): Reading<Answer> {
  const [readings, setReadings] = useState(new Map<string, Reading<Answer>>());
  const read = useEffectEvent(async (asked: string): Promise<void> => {
    const reading = await ask().then(
      (answer) => ({ answer, problems: [] }),
      (error: unknown) => ({ problems: problemsFrom(error) }),
    );
    setReadings((known) => new Map(known).set(asked, reading));
  });
  useEffect(() => void read(key), [key]);
  return readings.get(key) ?? { problems: [] };
}
