import { resolve } from "node:path";

const folder = process.env.TANDEM_PUBLISHED_DATA;

/** Other people's data, which is not part of the project. See CONTRIBUTING.md. */
export const hasPublishedData = Boolean(folder);

export const publishedData = (path: string): string => resolve(folder ?? "", path);
