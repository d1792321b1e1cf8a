/**
 * Returns a test for the events that a page's own scripts cause. The others are a person's, or a
 * recording script's: Playwright sets lists, dates and files from a world of its own, whose events
 * are not trusted and do not pass through these wrappers.
 */
export function watchPageEvents(
  frame: Window & typeof globalThis,
  onChooser: (input: HTMLInputElement) => void,
): (event: Event) => boolean {
  const dispatched = new WeakSet<Event>();
  /** A checkbox that a page clicks fires a trusted `input`. */
  let clicking = 0;
  const noteChooser = (target: EventTarget): void => {
    if (target instanceof frame.HTMLInputElement && target.type === "file") onChooser(target);
  };

  const { dispatchEvent } = frame.EventTarget.prototype;
  frame.EventTarget.prototype.dispatchEvent = function (event) {
    dispatched.add(event);
    if (event.type === "click") noteChooser(this);
    // A bare call has no `this`.
    return dispatchEvent.call(this ?? frame, event);
  };
  const { click } = frame.HTMLElement.prototype;
  frame.HTMLElement.prototype.click = function () {
    noteChooser(this);
    clicking++;
    click.call(this);
    clicking--;
  };
  const { showPicker } = frame.HTMLInputElement.prototype;
  frame.HTMLInputElement.prototype.showPicker = function () {
    noteChooser(this);
    showPicker.call(this);
  };
  return (event) => clicking > 0 || dispatched.has(event);
}
