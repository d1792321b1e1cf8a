// `node bin/run.js FILE.ts` starts one of the lab's programs from its source.
import { resolve } from "node:path";
import { runSource } from "./build.js";

process.argv.splice(1, 1);
await runSource(resolve(process.argv[1] ?? ""));
