import { readApp } from "../folder.ts";
import { AppInstance } from "../instance.ts";

// Stands for a runner that has an app in hand, until it is killed.
const [folder = "", cacheFolder = ""] = process.argv.slice(2);
await AppInstance.start(await readApp(folder), { cacheFolder, log: () => undefined });
