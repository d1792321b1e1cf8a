import { z } from "zod";

const environmentSchema = z.object({
  DATABASE_URL: z.string().min(1),
  TANDEM_HOME: z.string().min(1),
  AUTH_SECRET: z.string().min(16),
  /** The address by which people reach the lab, when that is not the one it listens on. */
  TANDEM_PUBLIC_URL: z.preprocess(
    (value) => value || undefined,
    z.url({ protocol: /^https?$/ }).optional(),
  ),
});
export type Environment = z.infer<typeof environmentSchema>;

export function readEnvironment(): Environment {
  const result = environmentSchema.safeParse(process.env);
  if (result.success) return result.data;
  throw new Error(`Start the web app with \`tandem start\`.\n${z.prettifyError(result.error)}`);
}
