export { withStates } from "./controls.ts";
export { cuesOf, likesAmong, namedGroups } from "./cues.ts";
export {
  type Description,
  describeElements,
  ordinal,
  quotable,
  type Style,
  styles,
  surroundingsOf,
} from "./describe.ts";
export { copiedEntries, saidEntries, type TypedValue } from "./entries.ts";
export { Form } from "./forms.ts";
export { matchers } from "./matchers.ts";
export { priorActions } from "./prior.ts";
export { type Mention, WordQuery } from "./query.ts";
export {
  applyScreenRule,
  cutTargetPolicies,
  describeScreenRule,
  LIVE_SCREEN_RULE,
  type MarkMethod,
  markMethods,
  type ScreenRule,
  screenRuleSchema,
  sentenceOf,
  showsTarget,
  withinLiveLimit,
} from "./screen-rule.ts";
export { relevanceOf, shortlist } from "./shortlist.ts";
export { endsOf, isMovable, type Stroke, scrollsOf, strokesAmong } from "./strokes.ts";
