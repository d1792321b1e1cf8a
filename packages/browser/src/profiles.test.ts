import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { expect, it } from "vitest";
import { createProfile, removeAbandonedProfiles, removeProfile } from "./profiles.ts";

it("removes the profile of a process that has ended, and keeps that of a living one", async () => {
  const living = createProfile();
  const ended = execFileSync("sh", ["-c", "echo $$"]).toString().trim();
  const abandoned = living.replace(new RegExp(`${process.pid}(?=-[^-]+$)`), ended);
  mkdirSync(abandoned);

  await removeAbandonedProfiles();
  expect([existsSync(living), existsSync(abandoned)]).toEqual([true, false]);
  await removeProfile(living);
});
