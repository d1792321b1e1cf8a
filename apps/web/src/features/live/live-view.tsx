import type { Action } from "@tandem/core/gui";
import type { BrowserView } from "@tandem/core/serving";
import clsx from "clsx";
import { ArrowLeft, ChevronsDown, ChevronsUp, LoaderCircle, RotateCw, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { RequestList } from "#features/playground/request-list.tsx";
import { LiveScreen } from "./live-screen.tsx";
import type { LiveBrowser } from "./use-live-browser.ts";

function AddressBar({ url, onEnter }: { url: string; onEnter(text: string): void }): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <form
      className="min-w-0 flex-1"
      onSubmit={(event) => {
        event.preventDefault();
        onEnter(typed ?? url);
        setTyped(undefined);
      }}
    >
      <input
        aria-label="Address"
        className="input h-7 font-mono text-xs"
        spellCheck={false}
        value={typed ?? url}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={() => setTyped(undefined)}
      />
    </form>
  );
}

function HeldWrites({ browser, view }: Properties): ReactNode {
  return (
    <section
      aria-label="Waiting for approval"
      className="flex flex-col gap-3 border-warn bg-page p-4 max-md:border-t md:absolute md:top-6 md:left-1/2 md:max-h-[calc(100%-3rem)] md:w-md md:-translate-x-1/2 md:overflow-y-auto md:rounded-lg md:border md:shadow-xl"
    >
      <div>
        <h3 className="font-semibold">Send this to the site?</h3>
        <p className="text-muted">This site's writes wait for approval. It has not been sent.</p>
      </div>
      <RequestList requests={view.held} />
      <div className="flex gap-2">
        <button
          type="button"
          className="button button-primary"
          disabled={browser.isBusy}
          onClick={() => browser.send({ type: "approve" })}
        >
          Approve
        </button>
        <button
          type="button"
          className="button"
          disabled={browser.isBusy}
          onClick={() => browser.send({ type: "decline" })}
        >
          Decline
        </button>
      </div>
    </section>
  );
}

interface Properties {
  browser: LiveBrowser;
  view: BrowserView;
}

/** The lab's browser, as a window that the member works. */
export function LiveView({ browser, view }: Properties): ReactNode {
  const { send, isBusy, notice } = browser;
  const act = (action: Action): void => send({ type: "act", action });
  const mayLose = (): boolean => !view.demonstration || confirm("Discard this demonstration?");
  const tool = (title: string, Icon: typeof X, onClick: () => unknown): ReactNode => (
    <button
      type="button"
      title={title}
      className="button size-7 shrink-0 border-0 px-0"
      onClick={onClick}
    >
      <Icon size={15} />
    </button>
  );
  return (
    <section
      aria-label="The lab's browser"
      aria-busy={isBusy}
      className={clsx("card overflow-hidden", view.demonstration && "border-bad")}
    >
      <div className="flex items-center border-line border-b bg-panel p-1.5">
        {tool("Back", ArrowLeft, () => act({ type: "back" }))}
        {tool("Reload", RotateCw, () => mayLose() && send({ type: "reset" }))}
        <AddressBar url={view.url} onEnter={(text) => act({ type: "navigate", text })} />
        <LoaderCircle
          size={15}
          className={clsx("mx-1.5 shrink-0 text-muted", isBusy ? "animate-spin" : "invisible")}
        />
        {tool("Scroll up", ChevronsUp, () => act({ type: "scroll", direction: "up" }))}
        {tool("Scroll down", ChevronsDown, () => act({ type: "scroll", direction: "down" }))}
        {tool("Close the browser", X, () => mayLose() && browser.close())}
      </div>
      <div className="relative">
        <LiveScreen view={view} onAction={act} />
        {view.held.length > 0 && <HeldWrites browser={browser} view={view} />}
      </div>
      <p
        role="status"
        className={clsx(
          "wrap-anywhere border-line border-t bg-panel px-3 py-1.5 text-xs",
          notice ? "font-medium text-bad" : "text-muted",
        )}
      >
        {notice ??
          "Click and type as in any browser. To take the keyboard back, press Esc, then Tab."}
      </p>
    </section>
  );
}
