import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { trainerFolder } from "../../apps/worker/src/models/vlm/install.ts";

const OTHER_PYTHON = "../python ../../../examples ../../../bench";
const TEST_PYTHON = "../../../tests/trainer";

it.each([
  `ruff check --config pyproject.toml . ${OTHER_PYTHON} ${TEST_PYTHON}`,
  `ruff format --check --config pyproject.toml . ${OTHER_PYTHON} ${TEST_PYTHON}`,
  `mypy tandem_trainer ${OTHER_PYTHON}`,
  "pytest -q",
])("passes %s", (command) => {
  const { status, stdout, stderr } = spawnSync(
    process.env.TANDEM_TRAINER_PYTHON,
    ["-m", ...command.split(" ")],
    { cwd: trainerFolder, encoding: "utf8" },
  );
  expect(status, stdout + stderr).toBe(0);
});
