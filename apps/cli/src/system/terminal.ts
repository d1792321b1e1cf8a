/** A failure whose message says what to do, so it is shown without a stack. Exit status 1. */
export class Failure extends Error {
  override readonly name: string = "Failure";
}

/** Progress goes to standard error, which leaves standard output to the result. */
export function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

export function print(result: string): void {
  process.stdout.write(`${result}\n`);
}
