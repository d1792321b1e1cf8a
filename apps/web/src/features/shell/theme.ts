"use server";

import { cookies } from "next/headers";
import { z } from "zod";

const COOKIE = "tandem-theme";
const YEAR_SECONDS = 365 * 24 * 60 * 60;

const themeSchema = z.enum(["system", "light", "dark"]).catch("system");
type Theme = z.infer<typeof themeSchema>;

export async function chosenTheme(): Promise<Theme> {
  return themeSchema.parse((await cookies()).get(COOKIE)?.value);
}

export async function chooseTheme(form: FormData): Promise<void> {
  (await cookies()).set(COOKIE, themeSchema.parse(form.get("theme")), { maxAge: YEAR_SECONDS });
}
