export const screenshotAddress = (hash: string): string => `/api/v1/screenshots/${hash}`;
