"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { LiveView } from "#features/live/live-view.tsx";
import { type LiveBrowser, useLiveBrowser } from "#features/live/use-live-browser.ts";
import { AllowButton } from "#features/sites/allow-button.tsx";
import type { SiteView } from "#features/sites/view.ts";
import { apiClient } from "#ui/api-client.ts";
import { Problems } from "#ui/field.tsx";
import { MutationButton } from "#ui/mutation-button.tsx";
import { useForm } from "#ui/use-form.tsx";
import { useMutation } from "#ui/use-mutation.ts";
import { GuideStep } from "./guide-step.tsx";
import { RecordingStep } from "./recording-step.tsx";

interface Properties {
  site: SiteView;
  startUrl: string;
  /** The id of a browser that is open already. */
  resumed?: string;
  /** Of each demonstration so far. */
  jobs: string[];
  mayManage: boolean;
  /** The last step. */
  children: ReactNode;
}

type Part = Pick<Properties, "site" | "mayManage"> & { browser: LiveBrowser };

function Opener({
  site,
  browser,
  startUrl,
}: Omit<Part, "mayManage"> & { startUrl: string }): ReactNode {
  const { pending, problems, onSubmit } = useMutation();
  const { values, field, otherProblems } = useForm({ url: startUrl }, problems);
  const [choice, setSignedOut] = useState<boolean>();
  const signedOut = choice ?? site.signInExpiredAt !== null;
  const cause = browser.closed ?? browser.notice;
  return (
    <form
      onSubmit={onSubmit(() => browser.open({ site: site.id, url: values.url, signedOut }))}
      className="card grid place-items-center border-dashed bg-panel p-4 md:aspect-video"
    >
      <div className="flex w-full max-w-md flex-col gap-3">
        {cause && <Problems problems={[{ field: "", message: cause }]} />}
        {field("url", "Start address", {
          help: "The browser runs on the lab's machine, and reaches only this site.",
        })}
        {site.signedInAt && (
          <label className="flex items-center gap-2">
            <input
              type="checkbox"
              className="accent-accent"
              checked={signedOut}
              onChange={({ target }) => setSignedOut(target.checked)}
            />
            Start signed out, to sign in anew
          </label>
        )}
        {otherProblems()}
        <button type="submit" disabled={pending} className="button button-primary self-start">
          {pending ? "Opening…" : "Open the browser"}
        </button>
      </div>
    </form>
  );
}

function SignInStep({ site, browser: { view }, mayManage }: Part): ReactNode {
  const isStored = site.signedInAt !== null && site.signInExpiredAt === null;
  const keeping = mayManage
    ? "Then keep the sign-in, so that agents can use it."
    : "It lasts while this browser is open. For agents to use one, an admin must keep theirs.";
  return (
    <GuideStep number={1} title="Sign in" isDone={isStored}>
      <p className="text-muted">
        {isStored
          ? "The lab keeps a sign-in for this site, encrypted."
          : `If the site asks, sign in in the browser. Nothing is recorded yet. ${keeping}`}
      </p>
      {mayManage && view && !view.demonstration && (
        <MutationButton
          className="button self-start"
          change={() => apiClient.browsers.storeSignIn.mutate({ id: view.id })}
        >
          Keep this sign-in{isStored && " instead"}
        </MutationButton>
      )}
    </GuideStep>
  );
}

function BlockedOrigins({ site, browser: { view }, mayManage }: Part): ReactNode {
  if (!view?.blockedOrigins.length) return null;
  return (
    <div className="flex flex-col gap-1.5 rounded-lg bg-warn/10 px-3 py-2">
      <p>
        The page asked for origins that the site does not list. If it looks broken,{" "}
        {mayManage ? "allow them" : "have an admin allow them"} and press Reload.
      </p>
      {view.blockedOrigins.map((origin) => (
        <div key={origin} className="wrap-anywhere flex flex-wrap items-center gap-2">
          <code className="text-xs">{origin}</code>
          {site.origins.includes(origin)
            ? "Allowed"
            : mayManage && <AllowButton site={site} origin={origin} />}
        </div>
      ))}
    </div>
  );
}

/** The lab's browser, beside the steps that are done in it. */
export function SiteTeaching({
  startUrl,
  resumed,
  jobs,
  children,
  ...given
}: Properties): ReactNode {
  const browser = useLiveBrowser(resumed);
  const { view } = browser;
  const router = useRouter();
  const isRecording = Boolean(view?.demonstration);
  const hasClosed = browser.closed !== undefined;
  // A recording that ends may have been saved.
  useEffect(() => (isRecording ? () => router.refresh() : undefined), [isRecording, router]);
  // The cause may be a change of the site, or its sign-in's expiry.
  useEffect(() => (hasClosed ? router.refresh() : undefined), [hasClosed, router]);
  return (
    <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="flex min-w-0 flex-col gap-3 xl:sticky xl:top-4">
        {view ? (
          <LiveView key={view.id} browser={browser} view={view} />
        ) : (
          <Opener site={given.site} browser={browser} startUrl={startUrl} />
        )}
        <BlockedOrigins {...given} browser={browser} />
      </div>
      <div className="flex min-w-0 flex-col gap-3">
        <SignInStep {...given} browser={browser} />
        <GuideStep number={2} title="Show each job">
          <RecordingStep browser={browser} jobs={jobs} />
        </GuideStep>
        {children}
      </div>
    </div>
  );
}
