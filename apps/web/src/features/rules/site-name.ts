import { EVERY_SITE } from "@tandem/core/agents";

export const siteName = (site: string): string => (site === EVERY_SITE ? "Every site" : site);
