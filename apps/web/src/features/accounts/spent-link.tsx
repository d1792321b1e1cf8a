import type { ReactNode } from "react";
import { PageHeading } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";

/** `children` say where a new link comes from. */
export function SpentLink({ children }: { children: ReactNode }): ReactNode {
  return (
    <PageHeading title="This link no longer works">
      It has been used, has expired or was withdrawn. {children} Or{" "}
      <TextLink href="/sign-in">sign in</TextLink>.
    </PageHeading>
  );
}
