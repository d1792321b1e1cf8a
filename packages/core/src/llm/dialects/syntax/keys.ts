const SPELLINGS = new Map(
  Object.entries({
    ctrl: "Control",
    cmd: "Meta",
    command: "Meta",
    win: "Meta",
    super: "Meta",
    option: "Alt",
    return: "Enter",
    esc: "Escape",
    del: "Delete",
    backspace: "Backspace",
    kpenter: "Enter",
    pageup: "PageUp",
    pagedown: "PageDown",
    pgup: "PageUp",
    pgdn: "PageDown",
    capslock: "CapsLock",
    spacebar: "Space",
    ...Object.fromEntries(
      ["Up", "Down", "Left", "Right"].flatMap((side) => [
        [side.toLowerCase(), `Arrow${side}`],
        [`arrow${side.toLowerCase()}`, `Arrow${side}`],
      ]),
    ),
  }),
);

/** The keys of a chord such as `Control+a`. The plus key itself stays whole. */
export function keysOf(chord: string): string[] {
  return chord.split(/(?<=[^+])\+/);
}

const TWO_WORDS = /\b(page|arrow|caps|back|space) (up|down|left|right|lock|space|bar)\b/gi;

/** The keys of `ctrl page down`. A plus between them may have spaces around it. */
export function keysApart(text: string): string[] {
  const joined = text.trim().replace(TWO_WORDS, "$1$2");
  return joined.split(/\s+\+\s+|\s+/);
}

/** Models spell keys as pyautogui or xdotool do. This is the chord as Playwright spells it. */
export function chordOf(keys: readonly string[]): string {
  const spell = (key: string): string => {
    if (key.length === 1) return key;
    const known = SPELLINGS.get(key.toLowerCase().replaceAll("_", ""));
    const rest = key === key.toUpperCase() ? key.slice(1).toLowerCase() : key.slice(1);
    return known ?? key.charAt(0).toUpperCase() + rest;
  };
  return keys
    .flatMap((key) => (key === " " ? "Space" : keysApart(key)))
    .flatMap(keysOf)
    .map(spell)
    .join("+");
}
