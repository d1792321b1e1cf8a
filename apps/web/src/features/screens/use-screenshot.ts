import { useEffect, useState } from "react";
import { screenshotAddress } from "./screenshot-address.ts";

interface Screenshot {
  isLoading: boolean;
  /** The one to draw: while another loads, the one before. None if it is missing or has failed. */
  drawn: string | undefined;
}

export function useScreenshot(image: string | undefined): Screenshot {
  const [settled, setSettled] = useState<{ image?: string; drawn?: string }>({ drawn: image });
  useEffect(() => {
    if (!image) return setSettled({});
    const picture = new Image();
    const wanted = new AbortController();
    const { signal } = wanted;
    picture.addEventListener("load", () => setSettled({ image, drawn: image }), { signal });
    picture.addEventListener("error", () => setSettled({ image }), { signal });
    picture.src = screenshotAddress(image);
    return () => wanted.abort();
  }, [image]);
  return { isLoading: Boolean(image) && settled.image !== image, drawn: image && settled.drawn };
}
