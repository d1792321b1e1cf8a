import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { chosenTheme } from "#features/shell/theme.ts";
import "./styles.css";

export const metadata: Metadata = { title: { default: "Tandem", template: "%s · Tandem" } };

export default async function Root({ children }: { children: ReactNode }): Promise<ReactNode> {
  const fonts = `${GeistSans.variable} ${GeistMono.variable}`;
  return (
    <html lang="en" data-theme={await chosenTheme()} className={fonts}>
      <body>{children}</body>
    </html>
  );
}
