/** One thing wrong with what a user gave. `field` is a setting's path, or a place in a file. */
export interface Problem {
  field: string;
  message: string;
}

/** Bad input, as opposed to a fault of ours: exit status 2 on the command line, 400 over REST. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(readonly problems: readonly Problem[]) {
    super(problems.map(({ field, message }) => `${field}: ${message}`).join("\n"));
  }

  static at(field: string, message: string): InputError {
    return new InputError([{ field, message }]);
  }
}

/** The message of anything that can be thrown. */
export function messageOf(error: unknown): string {
  // A refused connection to a name with several addresses has its messages one level down.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  // Libraries and other processes also report errors as plain objects.
  if (typeof error !== "object" || error === null) return String(error);
  if ("message" in error && typeof error.message === "string") return error.message;
  return `an object with the fields ${Object.keys(error).join(", ")}`;
}

/** A system error's code, such as ENOENT. Empty for any other. */
export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}
