import type { BrowserCommand } from "@tandem/core/serving";
import { useEffect, useRef, useState } from "react";
import { rememberInAddress } from "#ui/address.ts";
import { apiClient } from "#ui/api-client.ts";
import { BrowserLink, type LinkState } from "./browser-link.ts";

export interface LiveBrowser extends LinkState {
  open(order: Parameters<typeof apiClient.browsers.open.mutate>[0]): Promise<void>;
  send(command: BrowserCommand): void;
  close(): void;
}

/** The browser's id stays in the address, as `browser`, so that a reload finds it again. */
export function useLiveBrowser(resumed: string | undefined): LiveBrowser {
  const [id, setId] = useState(resumed);
  const [state, setState] = useState<LinkState>({ isBusy: false });
  const link = useRef<BrowserLink>(null);
  useEffect(() => {
    if (id === undefined) return;
    const opened = new BrowserLink(id, setState);
    link.current = opened;
    return () => opened.stop();
  }, [id]);

  function follow(next: string | undefined): void {
    link.current?.stop();
    setState({ isBusy: false });
    setId(next);
    rememberInAddress("browser", next);
  }

  return {
    ...state,
    view: state.closed ? undefined : state.view,
    open: async (order) => follow((await apiClient.browsers.open.mutate(order)).id),
    send: (command) => link.current?.send(command),
    close() {
      // The lab closes an idle browser by itself, so a failure here loses nothing.
      if (id) apiClient.browsers.close.mutate({ id }).catch(() => undefined);
      follow(undefined);
    },
  };
}
