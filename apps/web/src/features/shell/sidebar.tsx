import {
  BookOpen,
  Bot,
  Boxes,
  Cpu,
  Database,
  FlaskConical,
  Globe,
  KeyRound,
  ListChecks,
  LogOut,
  Monitor,
  Moon,
  MousePointerClick,
  Plug,
  Scale,
  ScrollText,
  Sun,
  Trophy,
  Users,
} from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { leave } from "#features/accounts/actions.ts";
import type { Caller } from "#server/auth/caller.ts";
import { may } from "#server/auth/rights.ts";
import { NavLink } from "#ui/nav-link.tsx";
import { chooseTheme, chosenTheme } from "./theme.ts";
import { Wordmark } from "./wordmark.tsx";

const places = [
  { href: "/experiments", title: "Experiments", Icon: FlaskConical },
  { href: "/agents", title: "Agents", Icon: Bot },
  { href: "/models", title: "Models", Icon: Boxes },
  { href: "/endpoints", title: "Endpoints", Icon: Plug },
  { href: "/playground", title: "Playground", Icon: MousePointerClick },
  { href: "/sites", title: "Sites", Icon: Globe },
  { href: "/suites", title: "Suites", Icon: ListChecks },
  { href: "/datasets", title: "Datasets", Icon: Database },
  { href: "/leaderboard", title: "Leaderboard", Icon: Trophy },
  { href: "/reviews", title: "Reviews", Icon: Scale },
  { href: "/rules", title: "Rules", Icon: ScrollText },
  { href: "/workers", title: "Workers", Icon: Cpu },
  { href: "/members", title: "Members", Icon: Users },
  { href: "/tokens", title: "API tokens", Icon: KeyRound },
  { href: "/reference", title: "API reference", Icon: BookOpen },
];

const themes = [
  { theme: "system", title: "System theme", Icon: Monitor },
  { theme: "light", title: "Light theme", Icon: Sun },
  { theme: "dark", title: "Dark theme", Icon: Moon },
];

const iconButton =
  "grid size-7 cursor-pointer place-items-center rounded-md text-muted hover:text-ink aria-pressed:bg-hover aria-pressed:text-ink";

export async function Sidebar({ caller }: { caller: Caller }): Promise<ReactNode> {
  const chosen = await chosenTheme();
  const shown = places.filter(
    ({ href }) => href !== "/members" || may(caller.role, "manage members"),
  );
  return (
    <aside className="flex shrink-0 flex-wrap items-center gap-3 border-line border-b bg-panel p-3 md:sticky md:top-0 md:h-dvh md:w-52 md:flex-col md:flex-nowrap md:items-stretch md:border-r md:border-b-0">
      <div className="mr-auto px-2 md:py-2">
        <Wordmark />
      </div>
      <nav
        aria-label="Lab"
        className="order-last flex w-full gap-0.5 overflow-x-auto md:order-none md:flex-1 md:flex-col md:overflow-visible"
      >
        {shown.map(({ href, title, Icon }) => (
          <NavLink
            key={href}
            href={href}
            className="flex h-8 items-center gap-2 whitespace-nowrap rounded-md px-2 font-medium text-muted hover:text-ink aria-[current]:bg-hover aria-[current]:text-ink"
          >
            <Icon size={15} className="max-sm:hidden" />
            {title}
          </NavLink>
        ))}
      </nav>
      <form action={chooseTheme} className="flex gap-0.5">
        {themes.map(({ theme, title, Icon }) => (
          <button
            key={theme}
            type="submit"
            name="theme"
            value={theme}
            title={title}
            aria-pressed={theme === chosen}
            className={iconButton}
          >
            <Icon size={14} />
          </button>
        ))}
      </form>
      <form action={leave} className="flex items-center justify-between gap-2 md:pl-2">
        <Link href="/account" title="Your account" className="min-w-0 hover:text-accent">
          <p className="truncate font-medium max-md:max-w-20">{caller.name}</p>
          <p className="text-muted text-xs max-md:hidden">{caller.role}</p>
        </Link>
        <button type="submit" title="Sign out" className={iconButton}>
          <LogOut size={14} />
        </button>
      </form>
    </aside>
  );
}
