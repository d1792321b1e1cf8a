import type { Metric } from "@tandem/core/scoring";

export { counted } from "@tandem/core/common";

export function percent(rate: number, digits = 1): string {
  return `${(rate * 100).toFixed(digits)}%`;
}

export function wholeNumber(value: number): string {
  return value.toLocaleString("en-US");
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600 && whole % 60 === 0) return `${whole / 60} min`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
}

const ACRONYMS = /^(grpo|kl)$/;

/** `successRate` becomes "Success rate". */
export function label(name: string): string {
  if (ACRONYMS.test(name)) return name.toUpperCase();
  const words = name.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A difference of two rates, in points and with its sign. */
export function signed(difference: number, digits = 1): string {
  const size = Math.abs(difference * 100).toFixed(digits);
  return Number(size) === 0 ? size : `${difference > 0 ? "+" : "−"}${size}`;
}

export function interval({ low, high }: Pick<Metric, "low" | "high">, difference = false): string {
  const figure = (rate: number): string => (difference ? signed(rate) : (rate * 100).toFixed(1));
  return `${figure(low)} to ${figure(high)}`;
}

export function quoted(text: string | undefined): string {
  return text ? `“${text}”` : "";
}

export function byteSize(bytes: number): string {
  if (bytes < 1e6) return `${Math.ceil(bytes / 1e3)} kB`;
  return bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(2)} GB`;
}
