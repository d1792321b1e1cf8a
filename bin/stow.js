// npm's `prepare` script, the only one that runs both for `npm pack` and for an install from git.
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "./folders.js";
import { stow } from "./package.js";

stow();

// `npm install --global GIT-URL` first runs `npm install` in a temporary clone. That inherits
// --global, and leaves a link to the clone just where the package is about to be unpacked.
const { npm_config_global_prefix: prefix = "", _PACOTE_NO_PREPARE_: isInnerInstall } = process.env;
const target = join(prefix, "lib", "node_modules", "tandem");
const isTemporary = /_cacache\/tmp\/git-clone/.test(checkout);
if (isTemporary && !isInnerInstall && existsSync(target) && realpathSync(target) === checkout) {
  unlinkSync(target);
  mkdirSync(target);
}
