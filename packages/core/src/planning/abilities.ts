/** What a compact planner and its exploring can be made to do without, to measure what each is worth. */
export const abilities = ["gestures", "copying", "cues"] as const;
export type Ability = (typeof abilities)[number];
