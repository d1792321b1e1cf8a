import { InputError } from "@tandem/core/common";
import { logLevels } from "@tandem/db/log";
import { z } from "zod";

const origin = z
  .url({ protocol: /^https?$/, error: "must be an address such as https://lab.example.com" })
  .transform((url) => new URL(url).origin);

const schema = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must look like postgresql://USER:PASSWORD@HOST/DATABASE")
    .optional(),
  TANDEM_LOGS: z.enum(["files", "stdout"], "must be files or stdout").default("files"),
  TANDEM_LOG_LEVEL: z.enum(logLevels, `must be one of ${logLevels.join(", ")}`).optional(),
  TANDEM_PUBLIC_URL: origin.optional(),
  TANDEM_URL: origin.optional(),
  TANDEM_TOKEN: z
    .string()
    .trim()
    .regex(/^[!-~]+$/, "must be the token alone, as `tandem token create` prints it")
    .optional(),
});

/** The variables that point to a lab, and to its logs. An empty one counts as unset. */
export function readEnvironment(): z.infer<typeof schema> {
  const given = Object.entries(process.env).filter(([, value]) => value !== "");
  const { data, error } = schema.safeParse(Object.fromEntries(given));
  if (!error) return data;
  throw new InputError(error.issues.map(({ path, message }) => ({ field: path.join(), message })));
}
