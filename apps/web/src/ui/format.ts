import type { Metric } from "@tandem/core/scoring";

export function percent(rate: number, digits = 1): string {
  return `${(rate * 100).toFixed(digits)}%`;
}

export function wholeNumber(value: number): string {
  return value.toLocaleString("en-US");
}

export function counted(count: number, noun: string): string {
  return `${wholeNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function duration(seconds: number): string {
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600 && whole % 60 === 0) return `${whole / 60} min`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
}

/** `successRate` becomes "Success rate". */
export function label(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A gain is a difference of two rates, so it is in points. */
export function metricValue(name: string, { value }: Metric): string {
  if (name !== "gain") return percent(value);
  return `${value > 0 ? "+" : ""}${(value * 100).toFixed(1)} points`;
}

export function interval({ low, high }: Metric): string {
  return `${(low * 100).toFixed(1)} to ${(high * 100).toFixed(1)}`;
}
