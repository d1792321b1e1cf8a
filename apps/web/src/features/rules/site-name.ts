import { EVERY_SITE } from "@tandem/core/critique";

export const siteName = (site: string): string => (site === EVERY_SITE ? "Every site" : site);
