"use client";

import clsx from "clsx";
import { type ReactNode, useEffect, useEffectEvent } from "react";

interface Properties {
  /** In upper case. */
  letter: string;
  disabled?: boolean;
  className?: string;
  onPress(): void;
  children: ReactNode;
}

/** A button that one key also presses. Holding the key down presses it once. */
export function KeyButton({
  letter,
  disabled,
  className,
  onPress,
  children,
}: Properties): ReactNode {
  const onKey = useEffectEvent((event: KeyboardEvent): void => {
    const { key, target, repeat, altKey, ctrlKey, metaKey } = event;
    const typing = target instanceof Element && target.matches("input, select, textarea");
    if (disabled || typing || repeat || altKey || ctrlKey || metaKey) return;
    if (key.toUpperCase() === letter) onPress();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);

  return (
    <button
      type="button"
      aria-keyshortcuts={letter}
      disabled={disabled}
      className={clsx("button pr-2", className)}
      onClick={onPress}
    >
      {children}
      <kbd aria-hidden className="rounded bg-hover px-1.5 font-mono text-muted text-xs">
        {letter}
      </kbd>
    </button>
  );
}
