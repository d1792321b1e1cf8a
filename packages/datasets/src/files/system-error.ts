import { errorCode, InputError } from "@tandem/core/common";

const causes: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder.",
  ENOTDIR: "no such file or folder.",
  EISDIR: "is a folder, but a file is needed.",
  EACCES: "cannot be read: permission denied.",
  ELOOP: "is a loop of symbolic links.",
  ENAMETOOLONG: "the path is too long.",
};

/** An InputError where the user's path is to blame; otherwise the error as it is. */
export function explainPathError(path: string, error: unknown): unknown {
  const cause = causes[errorCode(error)];
  return cause ? InputError.at(path, cause) : error;
}
