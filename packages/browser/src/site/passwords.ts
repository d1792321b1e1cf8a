import type { Element } from "@tandem/core/gui";

export const HIDDEN_PASSWORD = "••••••••";

/**
 * A site's page gives a filled password field the role `password`. Its contents are shown only if
 * they are `known` anyway: a page may fill in a secret that no model or dataset should get.
 */
export function hidePasswords(elements: Element[], known: (value: string) => boolean): Element[] {
  return elements.map((element) => {
    const { role, value = "" } = element;
    if (role !== "password") return element;
    return { ...element, role: "textbox", value: known(value) ? value : HIDDEN_PASSWORD };
  });
}

/** A form that is sent by GET puts its password into the URL. */
export function hidePasswordsInUrl(url: string, passwords: ReadonlySet<string>): string {
  return url.replace(/(?<=[?&][^=&#]*=)[^&#]+/g, (value) =>
    passwords.has(new URLSearchParams(`v=${value}`).get("v") ?? "") ? HIDDEN_PASSWORD : value,
  );
}
