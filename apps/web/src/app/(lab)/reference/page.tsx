import Link from "next/link";
import type { ReactNode } from "react";
import { loadTopics } from "#features/reference/load.ts";
import { Prose } from "#features/reference/prose.tsx";
import { RouteName } from "#features/reference/route-name.tsx";
import { pageOrigin } from "#server/page-api.ts";
import { label } from "#ui/format.ts";
import { PageHeading, Section } from "#ui/headings.tsx";

export const metadata = { title: "API reference" };

const conventions = {
  Tokens:
    "Send `Authorization: Bearer TOKEN`. Each route names the least role and the narrowest scope that may call it.",
  Errors:
    "Success is 200. An error is `{message, code, problems}`, and each problem names its `field`. After a 429, wait for `Retry-After` seconds.",
  Lists: "A list is `{items, nextCursor}`. Pass `nextCursor` back as `cursor` until it is null.",
  Retries:
    "A POST with an `Idempotency-Key` header runs once. For a day, a repeat gets the first answer again.",
};

export default async function ReferencePage(): Promise<ReactNode> {
  const topics = await loadTopics();
  return (
    <>
      <PageHeading
        title="API reference"
        actions={
          <>
            <a className="button" href="/api/v1/openapi.json">
              OpenAPI document
            </a>
            <Link className="button" href="/tokens">
              Create a token
            </Link>
          </>
        }
      >
        Every route is under <Prose text={`\`${await pageOrigin()}/api/v1\``} />.
      </PageHeading>
      <dl className="grid gap-3 sm:grid-cols-2 xl:grid-cols-4">
        {Object.entries(conventions).map(([name, text]) => (
          <div key={name} className="card p-3">
            <dt className="font-medium">{name}</dt>
            <dd className="text-muted">
              <Prose text={text} />
            </dd>
          </div>
        ))}
      </dl>
      {[...topics].map(([topic, operations]) => (
        <Section key={topic} title={label(topic)}>
          <ul className="card divide-y divide-line">
            {operations.map(({ anchor, method, path, summary }) => (
              <li key={anchor}>
                <Link
                  href={`/reference/${topic}#${anchor}`}
                  prefetch={false}
                  className="grid items-center gap-x-4 px-3 py-1.5 hover:bg-panel lg:grid-cols-[23rem_1fr]"
                >
                  <RouteName method={method} path={path} />
                  <span className="text-muted">
                    <Prose text={summary} />
                  </span>
                </Link>
              </li>
            ))}
          </ul>
        </Section>
      ))}
    </>
  );
}
