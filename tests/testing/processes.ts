import { execFileSync } from "node:child_process";
import { identify } from "../../bin/lock.js";

export interface Descendant {
  pid: number;
  identity: string;
  command: string;
}

/** Every living process below this one. */
export function descendantsOf(ancestor: number | undefined): Descendant[] {
  const listing = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,command="]).toString();
  const rows = [...listing.matchAll(/^ *(\d+) +(\d+) (.*)$/gm)];
  const below = (parent: number | undefined): Descendant[] =>
    rows
      .filter((row) => Number(row[2]) === parent)
      .flatMap(([, id, , command = ""]) => {
        const pid = Number(id);
        const identity = identify(pid);
        return identity ? [{ pid, identity, command }, ...below(pid)] : [];
      });
  return below(ancestor);
}

export function stillRunning(processes: Descendant[]): string[] {
  return processes
    .filter(({ pid, identity }) => identify(pid) === identity)
    .map(({ command }) => command);
}

export function processNamed(processes: Descendant[], pattern: RegExp): Descendant {
  const found = processes.find(({ command }) => pattern.test(command));
  if (!found) throw new Error(`No process matches ${pattern}`);
  return found;
}
