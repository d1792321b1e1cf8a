export { addStyle, keepCalm } from "./calm.ts";
export { VirtualClock } from "./clock.ts";
export { focusedElement, isHtml } from "./dom.ts";
export { RealClock } from "./real-clock.ts";
export { residueOf } from "./residue.ts";
export { Runtime } from "./runtime.ts";
