import { attempt, type CheckupFinding, skipped } from "@tandem/core/common";
import { homeFolder } from "../../../../bin/folders.js";
import { checkData } from "../doctor/data.ts";
import { checkDisk, checkHome, checkNode, checkSettings } from "../doctor/machine.ts";
import { checkRunning } from "../doctor/running.ts";
import { checkWorkerParts } from "../doctor/worker-parts.ts";
import { counted } from "../system/sizes.ts";
import { print, say } from "../system/terminal.ts";

const STATUS_WIDTH = 9;
const NAME_WIDTH = 12;

/** Scripts rely on these names. */
async function examine(folder: string, train: boolean): Promise<Record<string, CheckupFinding>> {
  const settings = await attempt(checkSettings, "Mend or unset that variable.");
  const home =
    settings.status === "failed"
      ? skipped("A variable is wrong.", null)
      : await attempt(
          () => checkHome(folder),
          "Set TANDEM_HOME to a folder that you can write to.",
        );
  const blocked =
    [settings, home].some(({ status }) => status === "failed") &&
    skipped("Mend the settings and the home first.", null);
  const [workerPart, data, running] = await Promise.all([
    blocked ? () => blocked : checkWorkerParts(folder, train),
    blocked
      ? { postgresql: blocked, schema: blocked, queue: blocked, blobs: blocked, key: blocked }
      : checkData(folder),
    blocked ? { web: blocked, workers: blocked } : checkRunning(folder),
  ]);
  return {
    node: checkNode(),
    packages: workerPart("packages"),
    settings,
    home,
    disk: blocked || (await attempt(() => checkDisk(folder), "Check TANDEM_HOME.")),
    ...data,
    chromium: workerPart("chromium"),
    miniwob: workerPart("miniwob"),
    onnx: workerPart("onnx"),
    gpus: workerPart("gpus"),
    trainer: workerPart("trainer"),
    training: workerPart("training"),
    ...running,
  };
}

function describe({ name, status, detail, advice }: CheckupFinding & { name: string }): string {
  const lines = [detail, advice ?? []].flat().join("\n");
  const indent = `\n${" ".repeat(STATUS_WIDTH + NAME_WIDTH)}`;
  return status.padEnd(STATUS_WIDTH) + name.padEnd(NAME_WIDTH) + lines.replaceAll("\n", indent);
}

export async function doctor({
  json,
  train = false,
}: {
  json?: boolean;
  train?: boolean;
}): Promise<void> {
  if (train) say("Training a tiny model. If the trainer is missing, its 6 GB are installed first…");
  const findings = await examine(homeFolder(), train);
  const checks = Object.entries(findings).map(([name, finding]) => ({ name, ...finding }));
  const failures = checks.filter(({ status }) => status === "failed").length;
  if (failures > 0) process.exitCode = 1;
  if (json) return print(JSON.stringify({ ok: failures === 0, checks }));
  print(checks.map(describe).join("\n"));
  print(`\n${failures === 0 ? "No check" : counted(failures, "check")} failed.`);
}
