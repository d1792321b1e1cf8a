import { keepCalm } from "./calm.ts";
import { RealClock } from "./real-clock.ts";
import { Runtime } from "./runtime.ts";
import { watchNavigation, watchSitePage } from "./site-page.ts";
import { visibleText } from "./visible-text.ts";

new Runtime({
  clock: new RealClock(),
  actsAsPerson: true,
  tellsPasswords: true,
  report: watchSitePage(),
  visibleText,
  isEarly: watchNavigation(),
}).install();
keepCalm();
