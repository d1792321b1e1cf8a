import { keepCalm } from "./calm.ts";
import { RealClock } from "./real-clock.ts";
import { Runtime } from "./runtime.ts";
import { watchSitePage } from "./site-page.ts";
import { visibleText } from "./visible-text.ts";

new Runtime({
  clock: new RealClock(),
  actsAsPerson: true,
  tellsPasswords: true,
  report: watchSitePage(),
  visibleText,
}).install();
keepCalm();
