import { Command, CommanderError, InvalidArgumentError } from "commander";
import { hasCode } from "../../../bin/lock.js";
import manifest from "../../../package.json" with { type: "json" };
import { LOOPBACK } from "./system/ports.ts";
import { Failure, say } from "./system/terminal.ts";

const AS_JSON = ["--json", "print the result as one JSON document"] as const;

// Each command loads its own code, so that none pays for another's.
const program = new Command("tandem")
  .description(manifest.description)
  .version(manifest.version)
  .showHelpAfterError("Run with --help to see the usage.")
  .exitOverride();

program
  .command("start")
  .description("run the lab: database, web app and worker")
  .option("--port <number>", "the web app's port, or 0 for any free one", parsePort, 3000)
  .option("--host <address>", "the address to listen on", parseHost, LOOPBACK)
  .option("--no-quickstart", "do not launch the quickstart on an empty lab")
  .action(async (options) => (await import("./commands/start.ts")).start(options));

program
  .command("run")
  .description("submit an experiment and follow it to its result")
  .argument("<file>", "the experiment, as YAML or JSON")
  .option(...AS_JSON)
  .action(async (file, options) => (await import("./commands/run.ts")).run(file, options));

program
  .command("import")
  .description("add a dataset to the lab")
  .argument("<path>", "a file, a folder, a zip, or hf:OWNER/NAME")
  .option("--name <name>", "its name in the lab; by default the path's, numbered if taken")
  .option("--format <format>", "its format, if that cannot be detected")
  .option(...AS_JSON)
  .action(async (path, options) =>
    (await import("./commands/import.ts")).importDataset(path, options),
  );

program
  .command("inspect")
  .description("read and check a dataset, without a lab")
  .argument("<path>", "a file, a folder or a zip")
  .option("--format <format>", "its format, if that cannot be detected")
  .option(...AS_JSON)
  .action(async (path, options) => (await import("./commands/inspect.ts")).inspect(path, options));

program
  .command("score")
  .description("score predictions against a dataset, without a lab")
  .argument("<reference>", "the dataset: a file, a folder or a zip")
  .argument("<predictions>", "a file of predictions")
  .requiredOption("--protocol <protocol>", "the scoring rule")
  .option("--dialect <dialect>", "how a model's raw output is read", "tandem")
  .option("--min-pixels <count>", "the least pixels that the model's processor allowed", Number)
  .option("--max-pixels <count>", "the most pixels that the model's processor allowed", Number)
  .option("--format <format>", "the reference's format, if that cannot be detected")
  .option("--json", "print the score and every verdict as one JSON document")
  .action(async (reference, predictions, options) =>
    (await import("./commands/score.ts")).score(reference, predictions, options),
  );

program
  .command("submit")
  .description("have the lab score predictions and rank them")
  .argument("<file>", "a file of predictions")
  .requiredOption("--dataset <name>", "the lab's dataset that they answer")
  .option("--split <split>", "by default test, or the dataset's only split")
  .option("--protocol <protocol>", "by default the dataset's own")
  .option("--level <level>", "what the model was shown: high (the default) or low")
  .option("--name <name>", "the name on the leaderboard; by default the file's, numbered if taken")
  .option("--screen-rule <text>", "how screens were cut down for the model, if they were")
  .option("--saw <list>", "declare what the model saw: pixels, elements or pixels,elements")
  .option("--trained-on-these <yes|no>", "declare whether it trained on this split")
  .option("--cost <dollars>", "declare what all the predictions cost")
  .option("--seconds-per-step <seconds>", "declare its latency")
  .option(...AS_JSON)
  .action(async (file, options) => (await import("./commands/submit.ts")).submit(file, options));

program
  .command("export")
  .description("write a dataset's split to a folder, as steps or for another trainer")
  .argument("<dataset>", "its name in the lab")
  .argument("<folder>", "gets SPLIT.jsonl and images/")
  .option("--format <format>", "tandem, trl or ms-swift", "tandem")
  .option("--split <split>", "by default train")
  .option("--role <role>", "what is trained: planner (the default) or grounder")
  .option("--grpo", "write prompts with references for POST /rewards, in place of answers")
  .option("--dialect <dialect>", "how the model writes its answers")
  .option("--points", "the planner also says where its target is")
  .option("--screenshot <kind>", "marks, plain or none; by default the dialect's own")
  .option("--max-pixels <number>", "shrink larger screenshots", Number)
  .option("--level <level>", "high (the default), or low to show each step's own instruction")
  .option(...AS_JSON)
  .action(async (dataset, folder, options) =>
    (await import("./commands/export.ts")).exportDataset(dataset, folder, options),
  );

program
  .command("suite")
  .description("add a suite of your own to the lab, and check it on its site")
  .argument("<file>", "the suite, as YAML or JSON")
  .option("--no-check", "only add it")
  .option("--json", "print the suite and the findings as one JSON document")
  .action(async (file, options) => (await import("./commands/suite.ts")).suite(file, options));

program
  .command("check")
  .description("try a suite's tasks, and audit their checkers")
  .argument("<suite>", "the name of one of the lab's suites, such as apps")
  .option("--task <name...>", "only these of its tasks")
  .option("--json", "print the findings as one JSON document")
  .action(async (suite, options) => (await import("./commands/check.ts")).check(suite, options));

program
  .command("record")
  .description("open a browser, and save what you do in it as demonstrations")
  .argument("<suite>", "one of the lab's own suites; with --sign-in, a site")
  .option("--task <name...>", "only these of its tasks")
  .option("--episodes <number>", "for each task; by default 5")
  .option("--split <split>", "train (the default), validation or test")
  .option("--out <folder>", "where episodes collect; by default under TANDEM_HOME")
  .option("--sign-in", "sign in to the site, and store that in the lab")
  .option("--script <file>", "a module that works the browser in your place")
  .option(...AS_JSON)
  .action(async (suite, options) => (await import("./commands/record.ts")).record(suite, options));

program
  .command("worker")
  .description("join a lab as one more worker")
  .action(async () => (await import("./commands/worker.ts")).worker());

program
  .command("token")
  .description("manage API tokens")
  .command("create")
  .description("print a new admin's token for the lab in TANDEM_HOME")
  .argument("<name>", "what the token is for")
  .action(async (name) => (await import("./commands/token.ts")).createAdminToken(name));

program
  .command("recover")
  .description("print a link back into the lab in TANDEM_HOME, for someone who is locked out")
  .argument("[email]", "whose password the link sets; without one, it creates a new admin")
  .action(async (email) => (await import("./commands/recover.ts")).recover(email));

program
  .command("backup")
  .description("write the lab in TANDEM_HOME to one file: its database, blobs and secrets")
  .argument("<file>", "a new file, or a folder that gets one named after the time")
  .option(...AS_JSON)
  .action(async (file, options) => (await import("./commands/backup.ts")).backup(file, options));

program
  .command("restore")
  .description("make the lab of a backup in TANDEM_HOME, which must be new or empty")
  .argument("<file>", "what `tandem backup` wrote")
  .option("--dry-run", "only check that the backup is whole, and that this program can restore it")
  .option(...AS_JSON)
  .action(async (file, options) => (await import("./commands/restore.ts")).restore(file, options));

program
  .command("prune")
  .description("delete the blobs that nothing in the lab refers to")
  .option("--dry-run", "only count them")
  .option("--keep-hours <hours>", "keep the blobs that are younger than this", parseHours, 24)
  .option(...AS_JSON)
  .action(async (options) => (await import("./commands/prune.ts")).prune(options));

program
  .command("doctor")
  .description("check each part of the installation and the lab, and say how to mend it")
  .option("--train", "also train a tiny model on each GPU, installing the trainer if need be")
  .option("--json", "print the findings as one JSON document")
  .action(async (options) => (await import("./commands/doctor.ts")).doctor(options));

function parseHours(text: string): number {
  if (/^\d{1,6}(\.\d+)?$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a number of hours, such as 24 or 0.5.");
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function parseHost(text: string): string {
  // To Node.js, an empty host means every address.
  if (text.trim() === "") throw new InvalidArgumentError("Give an address, such as 127.0.0.1.");
  return text.trim().replace(/^\[(.*)\]$/, "$1");
}

/** By name, since loading their classes would load the database's code for every command. */
const EXPLAINED = ["SchemaError", "StorageError", "DamagedBlobError"];

/** Says what went wrong, and returns the exit status. */
async function report(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (!(error instanceof Error)) throw error;
  const { InputError } = await import("@tandem/core/common");
  // A system error, such as a full disk, names its own cause. Any other is a fault of ours.
  const isExplained =
    error instanceof InputError ||
    error instanceof Failure ||
    "syscall" in error ||
    EXPLAINED.includes(error.name);
  if (error.name === "AbortError") say("Interrupted.");
  else say(isExplained ? error.message : (error.stack ?? error.message));
  return error instanceof InputError ? 2 : 1;
}

// A closed terminal or pipe must not end the process before it has stopped its children.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error) => {
    if (!hasCode(error, "EPIPE", "EIO")) throw error;
  });
}

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = await report(error);
}
