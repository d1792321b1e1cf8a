// Page scripts import these. From `protocol.ts` they would bring zod into every document.

export const TAKES_NO_TEXT = "The target takes no text";
export const TAKES_FILES = "The target takes files";
