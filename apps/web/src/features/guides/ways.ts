import { Dumbbell, Gauge, GraduationCap } from "lucide-react";

/** The guided ways, as the navigation and the home page offer them. */
export const ways = [
  {
    href: "/evaluate",
    title: "Evaluate a model",
    Icon: Gauge,
    about: "Score a model or an agent on a benchmark, and see where it fails.",
  },
  {
    href: "/teach",
    title: "Teach your app",
    Icon: GraduationCap,
    about: "Show your web app's jobs in the lab's browser, and train an agent on them.",
  },
  {
    href: "/train",
    title: "Train on a dataset",
    Icon: Dumbbell,
    about: "Train a compact or a vision-language model on recorded steps.",
  },
];

export const teachAddress = (site: string): string => `/teach/${encodeURIComponent(site)}`;

/** Enough for an agent to tell the values of a job from the words that stay. */
export const DEMONSTRATIONS_A_JOB = 5;
