import {
  BookOpen,
  Bot,
  Boxes,
  Cpu,
  Database,
  FlaskConical,
  Globe,
  House,
  KeyRound,
  ListChecks,
  LogOut,
  type LucideIcon,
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
import { ways } from "#features/guides/ways.ts";
import type { Caller } from "#server/auth/caller.ts";
import { may, type Right } from "#server/auth/rights.ts";
import { NavLink } from "#ui/nav-link.tsx";
import { PhoneMenu } from "./phone-menu.tsx";
import { chooseTheme, chosenTheme } from "./theme.ts";
import { Wordmark } from "./wordmark.tsx";

interface Place {
  href: string;
  title: string;
  Icon: LucideIcon;
  /** Without it, the place is left out. */
  right?: Right;
}

const groups: Record<string, Place[]> = {
  Start: [
    { href: "/", title: "Home", Icon: House },
    ...ways.map((way): Place => ({ ...way, right: "run experiments" })),
  ],
  Results: [
    { href: "/experiments", title: "Experiments", Icon: FlaskConical },
    { href: "/leaderboard", title: "Leaderboard", Icon: Trophy },
    { href: "/reviews", title: "Reviews", Icon: Scale },
  ],
  "Agents and models": [
    { href: "/agents", title: "Agents", Icon: Bot },
    { href: "/playground", title: "Playground", Icon: MousePointerClick },
    { href: "/models", title: "Models", Icon: Boxes },
    { href: "/endpoints", title: "Endpoints", Icon: Plug },
    { href: "/rules", title: "Rules", Icon: ScrollText },
  ],
  "Apps and data": [
    { href: "/sites", title: "Sites", Icon: Globe },
    { href: "/suites", title: "Suites", Icon: ListChecks },
    { href: "/datasets", title: "Datasets", Icon: Database },
  ],
  Lab: [
    { href: "/workers", title: "Workers", Icon: Cpu },
    { href: "/members", title: "Members", Icon: Users, right: "manage members" },
    { href: "/tokens", title: "API tokens", Icon: KeyRound },
    { href: "/reference", title: "API reference", Icon: BookOpen },
  ],
};

const themes = [
  { theme: "system", title: "System theme", Icon: Monitor },
  { theme: "light", title: "Light theme", Icon: Sun },
  { theme: "dark", title: "Dark theme", Icon: Moon },
];

const iconButton =
  "grid size-8 md:size-6 cursor-pointer place-items-center rounded-md text-muted hover:text-ink aria-pressed:bg-hover aria-pressed:text-ink";

function Group({ title, places }: { title: string; places: Place[] }): ReactNode {
  return (
    <div>
      <p aria-hidden className="px-2 pb-0.5 text-muted text-xs">
        {title}
      </p>
      <ul aria-label={title}>
        {places.map(({ href, title, Icon }) => (
          <li key={href}>
            <NavLink
              href={href}
              exact={href === "/"}
              className="flex h-9 items-center gap-2 whitespace-nowrap rounded-md px-2 font-medium -outline-offset-2 hover:bg-hover aria-[current]:bg-accent/10 aria-[current]:text-accent md:h-7"
            >
              <Icon size={15} className="shrink-0 opacity-70" />
              {title}
            </NavLink>
          </li>
        ))}
      </ul>
    </div>
  );
}

export async function Sidebar({ caller }: { caller: Caller }): Promise<ReactNode> {
  const chosen = await chosenTheme();
  const isShown = ({ right = "read" }: Place): boolean => may(caller.role, right);
  return (
    <aside className="flex shrink-0 flex-wrap items-center gap-3 border-line border-b bg-panel p-3 md:sticky md:top-0 md:h-dvh md:w-52 md:flex-col md:flex-nowrap md:items-stretch md:border-r md:border-b-0">
      <Link href="/" className="mr-auto px-2 md:py-1">
        <Wordmark />
      </Link>
      <PhoneMenu>
        <nav
          aria-label="Lab"
          className="grid grid-cols-2 content-start gap-3 md:flex-1 md:grid-cols-1 md:overflow-y-auto"
        >
          {Object.entries(groups).map(([title, places]) => (
            <Group key={title} title={title} places={places.filter(isShown)} />
          ))}
        </nav>
        <div className="flex items-center gap-0.5 border-line border-t pt-2 pl-2">
          <Link href="/account" title="Your account" className="mr-auto min-w-0 hover:text-accent">
            <p className="truncate font-medium">{caller.name}</p>
            <p className="text-muted text-xs">{caller.role}</p>
          </Link>
          <form action={chooseTheme} className="flex">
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
          <form action={leave}>
            <button type="submit" title="Sign out" className={iconButton}>
              <LogOut size={14} />
            </button>
          </form>
        </div>
      </PhoneMenu>
    </aside>
  );
}
