import {
  Bot,
  Database,
  FlaskConical,
  KeyRound,
  LogOut,
  Monitor,
  Moon,
  Scale,
  ScrollText,
  Sun,
  Trophy,
} from "lucide-react";
import type { ReactNode } from "react";
import { leave } from "#features/accounts/actions.ts";
import type { Caller } from "#server/auth/caller.ts";
import { NavLink } from "#ui/nav-link.tsx";
import { chooseTheme, chosenTheme } from "./theme.ts";
import { Wordmark } from "./wordmark.tsx";

const places = [
  { href: "/experiments", title: "Experiments", Icon: FlaskConical },
  { href: "/agents", title: "Agents", Icon: Bot },
  { href: "/datasets", title: "Datasets", Icon: Database },
  { href: "/leaderboard", title: "Leaderboard", Icon: Trophy },
  { href: "/reviews", title: "Reviews", Icon: Scale },
  { href: "/rules", title: "Rules", Icon: ScrollText },
  { href: "/tokens", title: "API tokens", Icon: KeyRound },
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
  return (
    <aside className="flex shrink-0 flex-wrap items-center gap-3 border-line border-b bg-panel p-3 md:sticky md:top-0 md:h-dvh md:w-52 md:flex-col md:flex-nowrap md:items-stretch md:border-r md:border-b-0">
      <div className="mr-auto px-2 md:py-2">
        <Wordmark />
      </div>
      <nav
        aria-label="Lab"
        className="order-last flex w-full gap-0.5 overflow-x-auto md:order-none md:flex-1 md:flex-col md:overflow-visible"
      >
        {places.map(({ href, title, Icon }) => (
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
        <div className="min-w-0 max-md:hidden">
          <p className="truncate font-medium">{caller.name}</p>
          <p className="text-muted text-xs">{caller.role}</p>
        </div>
        <button type="submit" title="Sign out" className={iconButton}>
          <LogOut size={14} />
        </button>
      </form>
    </aside>
  );
}
