import { optionText } from "./describe.ts";
import { is, tidy } from "./dom.ts";

const formattedTypes = new Set("color date datetime-local month range time week".split(" "));

/** An input that is made of parts or has no text, so that keys cannot spell its value. */
export function isFormatted(element: Element): boolean {
  return is(element, "input") && formattedTypes.has(element.type);
}

function announce(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Turns dates and times as the field shows them (`3/7/2024`, `1:05 PM`) into ISO 8601. */
function standardised(text: string): string {
  const pad = (digits: string | number): string => String(digits).padStart(2, "0");
  return tidy(text)
    .replace(
      /^(\d\d?)\/(\d\d?)\/(\d{4})/,
      (_, month, day, year) => `${year}-${pad(month)}-${pad(day)}`,
    )
    .replace(/(\d\d?):(\d\d) ?([ap])m$/i, (_, hour, minute, half) => {
      return `${pad((Number(hour) % 12) + (/p/i.test(half) ? 12 : 0))}:${minute}`;
    })
    .replace(/^\d:/, "0$&")
    .replace(/,? /, "T");
}

/** Returns a refusal if the field cannot hold the text. */
export function setFormatted(field: HTMLInputElement, text: string): string | undefined {
  const value = standardised(text);
  const trial = document.createElement("input");
  trial.type = field.type === "range" ? "number" : field.type;
  trial.value = value;
  const fits = field.type === "color" ? trial.value === value.toLowerCase() : trial.value !== "";
  if (!fits && value !== "") return `${JSON.stringify(text)} does not fit a ${field.type} field`;
  field.focus();
  // Frameworks shadow `value` on the element, and ignore changes that are made through it.
  Reflect.set(HTMLInputElement.prototype, "value", value, field);
  announce(field);
  return undefined;
}

/** Returns a refusal if there is no such option. A list of several choices keeps its others. */
export function chooseOption(list: HTMLSelectElement, text: string): string | undefined {
  const wanted = tidy(text);
  const options = [...list.options].filter((option) => !option.matches(":disabled"));
  const option =
    options.find((each) => optionText(each) === wanted) ??
    options.find((each) => optionText(each).toLowerCase() === wanted.toLowerCase());
  if (!option) return `The list has no option ${JSON.stringify(text)}`;
  pickOption(list, option);
  return undefined;
}

export function pickOption(list: HTMLSelectElement, option: HTMLOptionElement): void {
  list.focus();
  option.selected = true;
  announce(list);
}
