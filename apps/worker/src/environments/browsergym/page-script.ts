import { RealClock, Runtime } from "@tandem/browser/page";

// Not installed: the page keeps its own timers and styles, as under BrowserGym alone.
window.__tandem = new Runtime({ clock: new RealClock() });
