import { rm } from "node:fs/promises";
import { delimiter, dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { apt, ensureProgram, installerOf } from "../../apps/cli/src/programs/install.ts";
import { type Command, capture, probe } from "../../apps/cli/src/system/processes.ts";
import { cacheFolder, checkout, isRoot } from "../../bin/folders.js";
import { type RunningCommand, startTandem, temporaryFolder } from "../testing/command.ts";

/** Someone who has Node.js, PostgreSQL and Chromium, and an empty folder with spaces in its path. */
export interface Account {
  folder: string;
  /** The lab's home, and the cache. */
  home: string;
  cache: string;
  /** Runs a program there, as them. Fails with its standard error. */
  run(...command: Command): Promise<string>;
  start(...command: Command): RunningCommand;
  /** Makes all in the folder theirs. */
  own(): Promise<void>;
}

/** What this test run added to the environment, and a user's shell would not have. */
const OURS =
  /^(npm_(?!config_registry)|TANDEM_(?!CHROMIUM|POSTGRES)|VITEST|XDG_|INIT_CWD|NODE_ENV)/;

/** Root's default folders are shared, so root gets others. Under root, the user is `nobody`. */
export async function openAccount(who: "root" | "user", node?: number): Promise<Account> {
  const folder = await temporaryFolder();
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const [home, cache] = [join(folder, ".tandem"), join(folder, ".cache", "tandem")];
  const prefix = join(folder, "npm global");
  const path = [
    join(prefix, "bin"),
    node ? await nodeFolder(node) : dirname(process.execPath),
    ...(process.env.PATH ?? "").split(delimiter).filter((entry) => !entry.startsWith(checkout)),
  ];
  const env = {
    ...Object.fromEntries(
      Object.keys(process.env).flatMap((name) => (OURS.test(name) ? [[name, undefined]] : [])),
    ),
    ...(who === "root" ? { TANDEM_HOME: home, TANDEM_CACHE: cache } : { HOME: folder }),
    PATH: path.join(delimiter),
    npm_config_prefix: prefix,
  };
  const group = who === "user" && isRoot ? await capture(["id", "-g", "nobody"]) : undefined;
  // By way of `env`, because `setpriv` itself would still find root's programs on the PATH.
  const as = (command: Command): Command =>
    group
      ? ["setpriv", "--reuid=nobody", `--regid=${group}`, "--clear-groups", "env", ...command]
      : command;
  const options = { cwd: folder, env: { ...process.env, ...env } };
  const account: Account = {
    folder,
    home,
    cache,
    run: (...command) => capture(as(command), options),
    start: (...command) => startTandem([], { ...options, through: [...as(command)] }),
    async own() {
      if (group) await capture(["chown", "-R", `nobody:${group}`, folder]);
    },
  };
  await account.own();
  // It fetches the MiniWoB++ pages, and root's own may be out of a user's reach.
  await ensureProgram({
    name: "pip",
    find: () => probe(as(["python3", "-m", "pip", "--version"]), options),
    installers: [apt("python3-pip")],
    advice: async () => "Run: sudo apt-get install python3-pip",
  });
  return account;
}

/** The folder of a `node` and its `npm`, of this major version and within every user's reach. */
function nodeFolder(major: number): Promise<string> {
  // The checkout may lie under /root.
  const prefix = join(isRoot ? "/var/cache/tandem" : cacheFolder(), `node-${major}`);
  const create = ["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
  const own = isRoot && process.execPath.startsWith("/root/") ? [] : [dirname(process.execPath)];
  return ensureProgram({
    name: `Node.js ${major}`,
    async find() {
      for (const folder of [...own, join(prefix, "bin")]) {
        const version = await probe([join(folder, "node"), "--version"]);
        if (version?.startsWith(`v${major}.`)) return folder;
      }
      return undefined;
    },
    installers: ["micromamba", "conda"].map((tool) =>
      installerOf(tool, [tool, ...create, "-p", prefix, `nodejs=${major}`]),
    ),
    advice: async () => "Install micromamba or conda.",
  });
}
