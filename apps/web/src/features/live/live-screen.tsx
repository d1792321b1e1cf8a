import type { Action, Point } from "@tandem/core/gui";
import type { BrowserView } from "@tandem/core/serving";
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { Gestures, keysOf } from "./gestures.ts";

interface Properties {
  view: BrowserView;
  /** The first one that it is given stays in use. */
  onAction(action: Action): void;
}

/** The browser's picture, under a clear text area that takes keys, pastes and an input method's text. */
export function LiveScreen({ view: { image, width, height }, onAction }: Properties): ReactNode {
  const [gestures] = useState(() => new Gestures(onAction));
  const surface = useRef<HTMLTextAreaElement>(null);
  const lastKey = useRef("");

  function pointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const frame = surface.current?.getBoundingClientRect() ?? new DOMRect(0, 0, width, height);
    const scale = width / frame.width;
    return [Math.round((clientX - frame.left) * scale), Math.round((clientY - frame.top) * scale)];
  }

  const onWheel = useEffectEvent((event: WheelEvent): void => {
    event.preventDefault();
    gestures.wheel(pointOf(event), event.deltaX, event.deltaY);
  });
  // React's own listener is passive, and could not keep this page from scrolling.
  useEffect(() => {
    const element = surface.current;
    const listener = (event: WheelEvent): void => onWheel(event);
    element?.addEventListener("wheel", listener, { passive: false });
    return () => element?.removeEventListener("wheel", listener);
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const leaves = event.key === "Tab" && lastKey.current === "Escape";
    if (event.key !== "Shift") lastKey.current = event.key;
    const keys = keysOf(event);
    if (!keys || leaves || event.nativeEvent.isComposing) return;
    event.preventDefault();
    gestures.act({ type: "key", keys });
  }

  function takeText(area: HTMLTextAreaElement): void {
    // A copied line often ends in a break, which would send the form.
    const text = area.value.replace(/\n+$/, "");
    area.value = "";
    if (text) gestures.act({ type: "type", text });
  }

  return (
    <div
      className="relative bg-paper outline-accent focus-within:outline-2 focus-within:-outline-offset-2"
      style={{ aspectRatio: width / height }}
    >
      <svg role="img" aria-label="The browser's screen" viewBox={`0 0 ${width} ${height}`}>
        {image && <image href={image} width={width} height={height} />}
      </svg>
      <textarea
        ref={surface}
        aria-label="Click and type in the site"
        autoComplete="off"
        autoCapitalize="off"
        autoCorrect="off"
        spellCheck={false}
        className="absolute inset-0 size-full cursor-default resize-none text-base opacity-0"
        onPointerDown={(event) => event.button === 0 && gestures.press(pointOf(event))}
        onPointerUp={(event) => gestures.release(pointOf(event))}
        onPointerMove={(event) => event.pointerType === "mouse" && gestures.move(pointOf(event))}
        onPointerLeave={() => gestures.leave()}
        onContextMenu={(event) => {
          event.preventDefault();
          gestures.act({ type: "right_click", point: pointOf(event) });
        }}
        onKeyDown={onKeyDown}
        onInput={({ nativeEvent, currentTarget }) =>
          nativeEvent.isComposing || takeText(currentTarget)
        }
        onCompositionEnd={({ currentTarget }) => takeText(currentTarget)}
      />
    </div>
  );
}
