import { rm } from "node:fs/promises";
import { startTandem, tandem, temporaryFolder } from "./command.ts";

export interface TestLab {
  url: string;
  /** An admin's. */
  token: string;
  /** Creates the first account. */
  joinUrl: string;
  home: string;
  stop(): Promise<void>;
}

/** A real `tandem start --no-quickstart` in a fresh home, which `stop` removes. */
export async function startTestLab(variables: NodeJS.ProcessEnv = {}): Promise<TestLab> {
  const home = await temporaryFolder();
  const env = { ...variables, TANDEM_HOME: home };
  const lab = startTandem(["start", "--port", "0", "--no-quickstart"], { env });
  async function stop(): Promise<void> {
    lab.process.kill("SIGINT");
    await lab.ended;
    await rm(home, { recursive: true, force: true });
  }
  try {
    const [joinUrl] = await lab.printed(/http\S+\/join\/\S+(?=\n)/);
    const { status, stdout, stderr } = await tandem(["token", "create", "tests"], { env });
    if (status !== 0) throw new Error(stderr);
    return { url: new URL(joinUrl).origin, token: stdout.trim(), joinUrl, home, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
