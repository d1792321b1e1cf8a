import { type ChildProcess, spawn } from "node:child_process";
import { Readable, Writable } from "node:stream";
import { Pipe } from "./pipe.ts";
import { createProfile, removeProfile } from "./profiles.ts";
import { PROXY_KEY_HASH } from "./proxy-key.ts";

const KEPT_OUTPUT = 2_000;

const disabledFeatures = [
  // Would hold back our reading of the page until the next frame after each press.
  "DeferRendererTasksAfterInput",
  // These make loading a page slower.
  "BackForwardCache",
  "PaintHolding",
  "RenderDocument",
  // Parts of the browser's own window, which would start a renderer for each context.
  "InitialWebUI",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxPopup",
  "WebUIReloadButton",
  // These call out to other servers.
  "AutofillServerCommunication",
  "HttpsUpgrades",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PreconnectToSearch",
  "Translate",
];

const flags = [
  "--remote-debugging-pipe",
  "--no-first-run",
  "--no-startup-window",
  // Nothing but the pages: no services, no updates, no key chain.
  "--disable-background-networking",
  "--disable-breakpad",
  "--disable-component-extensions-with-background-pages",
  "--disable-component-update",
  "--disable-default-apps",
  "--disable-extensions",
  "--disable-sync",
  "--password-store=basic",
  "--use-mock-keychain",
  "--mute-audio",
  // Nothing may go round a context's proxy: no UDP, and no names looked up by the browser itself.
  "--disable-quic",
  "--webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  `--ignore-certificate-errors-spki-list=${PROXY_KEY_HASH}`,
  // The same pixels and behaviour on every machine.
  "--disable-field-trial-config",
  "--disable-gpu",
  "--disable-smooth-scrolling",
  "--font-render-hinting=slight",
  "--force-color-profile=srgb",
  "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
  // Never throttle or drop our input.
  "--allow-pre-commit-input",
  "--disable-backgrounding-occluded-windows",
  "--disable-hang-monitor",
  "--disable-ipc-flooding-protection",
  "--disable-renderer-backgrounding",
  // Containers often have too little shared memory.
  "--disable-dev-shm-usage",
  `--disable-features=${disabledFeatures.join(",")}`,
];

/**
 * A screenshot waits for frames. Drawing them at once halves a step's time, but a page that animates
 * in real time would then take a whole core: so only pages on a virtual clock are `unpaced`.
 */
export type Pace = "paced" | "unpaced";

const flagsByPace: Record<Pace, string[]> = {
  paced: ["--enable-features=CDPScreenshotNewSurface"],
  unpaced: [
    "--disable-frame-rate-limit",
    ...(process.platform === "linux" ? ["--in-process-gpu"] : []),
  ],
};

/** Chromium with a throwaway profile. It exits by itself if we die, because its pipe closes. */
export class BrowserProcess {
  readonly pipe: Pipe;
  /** Resolves, with what the browser last said, once it has gone and its profile is removed. */
  readonly gone: Promise<string>;
  private readonly child: ChildProcess;

  constructor(executablePath: string, pace: Pace, headed = false) {
    const profile = createProfile();
    // Chromium refuses to run its sandbox as root.
    const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
    const unseen = headed ? [] : ["--headless", "--hide-scrollbars"];
    const parameters = [
      ...unseen,
      ...flags,
      ...flagsByPace[pace],
      ...sandbox,
      `--user-data-dir=${profile}`,
    ];
    this.child = spawn(executablePath, parameters, {
      stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"],
      // A process group of its own, so that one signal ends all of its parts.
      detached: true,
    });
    let said = "";
    this.child.stderr?.on("data", (chunk) => {
      said = `${said}${chunk}`.slice(-KEPT_OUTPUT);
    });
    this.gone = new Promise<string>((resolve) => {
      this.child.on("error", ({ message }) => resolve(message));
      this.child.on("exit", (status, signal) => resolve(`it ended with ${signal ?? status}`));
    }).then(async (cause) => {
      await removeProfile(profile);
      return `${cause}\n${said}`.trim();
    });
    const [, , , output, input] = this.child.stdio;
    if (!(output instanceof Writable && input instanceof Readable)) throw new Error("No pipe");
    this.pipe = new Pipe(output, input);
  }

  get id(): number | undefined {
    return this.child.pid;
  }

  /** The profile holds nothing to save, so there is no gentler way. */
  async kill(): Promise<void> {
    const { pid, exitCode, signalCode } = this.child;
    if (pid !== undefined && exitCode === null && signalCode === null)
      process.kill(-pid, "SIGKILL");
    await this.gone;
  }
}
