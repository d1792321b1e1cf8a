import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@tandem/core/common";
import { homeFolder } from "../../../../bin/folders.js";
import type { RunningLab } from "../lab/lab.ts";
import { findRunningLab } from "../lab/record.ts";
import { readEnvironment } from "../system/environment.ts";
import { LOOPBACK } from "../system/ports.ts";
import { say } from "../system/terminal.ts";
import { type LabAddress, RestClient } from "./rest-client.ts";

/**
 * Runs `work` against the lab at TANDEM_URL, or else the one in TANDEM_HOME, which is started for
 * that long if it is not running.
 */
export async function withLab<T>(
  signal: AbortSignal,
  work: (client: RestClient) => Promise<T>,
): Promise<T> {
  const { TANDEM_URL: url, TANDEM_TOKEN: token } = readEnvironment();
  if (url) {
    const advice = "is needed with TANDEM_URL. On the lab's machine, run: tandem token create NAME";
    if (!token) throw InputError.at("TANDEM_TOKEN", advice);
    return work(new RestClient(async () => ({ url, publicUrl: url, token }), signal));
  }
  const lab = new HomeLab(homeFolder(), signal);
  try {
    return await work(new RestClient(() => lab.locate(), signal));
  } finally {
    await lab.started?.stop();
  }
}

class HomeLab {
  started?: RunningLab;
  private joined?: LabAddress & { temporary: boolean };

  constructor(
    private readonly home: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Asked before every request, because the lab may have moved to another port or ended. */
  async locate(): Promise<LabAddress> {
    for (let turn = 0; !this.started; turn++) {
      const running = await findRunningLab(this.home);
      if (running) this.joined = running;
      // Someone's `tandem start` is theirs to restart. Another command's lab is ours to take over.
      if (this.joined && (running || !this.joined.temporary)) return this.joined;

      if (turn === 0) say(`Starting the lab in ${this.home}…`);
      const { home, signal } = this;
      const { startLab } = await import("../lab/lab.ts");
      this.started = await startLab({ home, host: LOOPBACK, port: 0, temporary: true, signal });
      if (!this.started) await sleep(250, undefined, { signal });
    }
    return this.started;
  }
}
