/** Tells a page its own address, so that signing in can lead back to it. */
export const ADDRESS_HEADER = "x-tandem-address";

/** Where to go after signing in: the page that was asked for, if it is one of this lab's. */
export function returnAddress(asked: string | undefined): string {
  return asked && /^\/[a-z][\x21-\x7e]*$/.test(asked) ? asked : "/";
}
