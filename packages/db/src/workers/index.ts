export { checkBlobs, claimBlobs } from "./blob-owner.ts";
export { joinLab } from "./join.ts";
export { leadLab } from "./lead.ts";
export { checkRedis } from "./probes.ts";
