"use client";

import clsx from "clsx";
import { Menu } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";

/** On a phone, hides the navigation behind a button until a link is followed. */
export function PhoneMenu({ children }: { children: ReactNode }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = menu.current;
    const close = ({ target }: Event): void => {
      if (target instanceof Element && target.closest("a")) setIsOpen(false);
    };
    element?.addEventListener("click", close);
    return () => element?.removeEventListener("click", close);
  }, []);
  return (
    <>
      <button
        type="button"
        className="button md:hidden"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
      >
        <Menu size={14} />
        Menu
      </button>
      <div
        ref={menu}
        className={clsx("flex min-h-0 w-full flex-col gap-2 md:flex-1", !isOpen && "max-md:hidden")}
      >
        {children}
      </div>
    </>
  );
}
