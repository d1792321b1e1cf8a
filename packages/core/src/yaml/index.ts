export { yamlLimits } from "./limits.ts";
export { readYaml } from "./read.ts";
export { writeYaml } from "./write.ts";
