import { format } from "node:util";
import { messageOf } from "@tandem/core/common";
import pino, { type DestinationStream, type Logger } from "pino";

export type { Logger };

export const logLevels = ["debug", "info", "warn", "error"] as const;

const HIDDEN = "[hidden]";
const SECRET_VARIABLE = /(SECRET|TOKEN|PASSWORD|_KEY)$/;
/** Hiding a shorter one would garble ordinary words. In an address, any password is hidden. */
const SHORTEST_SECRET = 8;

/** Takes out the environment's secrets, passwords in addresses, and a failed query's values. */
function scrubber(): (text: string) => string {
  const secrets = Object.entries(process.env)
    .flatMap(([name, value = ""]) => (SECRET_VARIABLE.test(name) ? value.trim() : []))
    .filter(({ length }) => length >= SHORTEST_SECRET);
  return (text) =>
    secrets
      .reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), text)
      .replace(/(:\/\/[^\s/:@]*:)[^\s/]+@/g, `$1${HIDDEN}@`)
      .replace(/\nparams: [\s\S]*?(?=\n {4}at |$)/g, "");
}

/** Not its other fields, where drivers keep a query's values or the command that signed in. */
function describeError(error: unknown, depth = 0): unknown {
  if (typeof error !== "object" || error === null) return { message: String(error) };
  const text = (field: string): string | undefined => Reflect.get(error, field)?.toString();
  const cause = "cause" in error ? error.cause : undefined;
  return {
    type: text("name"),
    message: messageOf(error),
    stack: text("stack"),
    code: text("code"),
    cause: cause && depth < 5 ? describeError(cause, depth + 1) : undefined,
  };
}

interface LogOptions {
  /** Fields for every line, looked up as it is written. */
  context?(): object;
  destination?: DestinationStream;
}

/** Writes a line of JSON for each event, by default to standard output. */
export function createLogger(name: string, { context, destination }: LogOptions = {}): Logger {
  const scrub = scrubber();
  const scrubbed = (_: string, value: unknown): unknown =>
    typeof value === "string" ? scrub(value) : value;
  const options: pino.LoggerOptions = {
    name,
    level: logLevels.find((level) => level === process.env.TANDEM_LOG_LEVEL) ?? "info",
    timestamp: pino.stdTimeFunctions.isoTime,
    mixin: context,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: (error) => describeError(error) },
    hooks: { streamWrite: (line) => `${JSON.stringify(JSON.parse(line), scrubbed)}\n` },
  };
  return pino(options, destination);
}

/** Makes log lines of what libraries print, and of Node's warnings. */
export function captureConsole(logger: Logger): void {
  const levels = [
    ["debug", "debug"],
    ["log", "info"],
    ["info", "info"],
    ["warn", "warn"],
    ["error", "error"],
  ] as const;
  for (const [method, level] of levels) {
    console[method] = (...parts: unknown[]): void => {
      const err = parts.find((part) => part instanceof Error);
      const words = parts.map((part) => (part instanceof Error ? part.message : part));
      logger[level]({ err }, format(...words));
    };
  }
}

/** The logger of a whole process, which also records its crash. */
export function processLogger(name: string): Logger {
  const logger = createLogger(name);
  captureConsole(logger);
  process.on("uncaughtException", (err) => {
    logger.fatal({ err }, "The process crashed");
    process.exit(1);
  });
  return logger;
}
