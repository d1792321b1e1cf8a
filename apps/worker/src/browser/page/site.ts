import { Runtime } from "./runtime.ts";

new Runtime({}).install();
