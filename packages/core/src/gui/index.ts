export {
  type Action,
  type ActionType,
  actionSchema,
  actionTypes,
  actionValue,
  type Direction,
  directions,
  type Finish,
  finishStatuses,
  headings,
  isGivingUp,
  pointerTypes,
} from "./action.ts";
export {
  distinctBoxes,
  enclose,
  heightOf,
  inReadingOrder,
  intersect,
  overlap,
  sharedArea,
  widthOf,
} from "./boxes.ts";
export {
  DIALOG_CANCEL,
  DIALOG_MESSAGE,
  DIALOG_OK,
  DIALOG_TEXT,
  isBrowserDialog,
} from "./dialog.ts";
export {
  area,
  type Box,
  boxSchema,
  centre,
  contains,
  type Point,
  pointSchema,
  type Size,
} from "./geometry.ts";
export { actionKey, screenKey } from "./identity.ts";
export {
  elementOf,
  isTargeted,
  needsTarget,
  type Place,
  placeOf,
  placeSchema,
  referenceElement,
} from "./place.ts";
export {
  ASSUMED_SCREEN,
  type Download,
  type Element,
  type ElementState,
  elementAt,
  elementSchema,
  elementStates,
  hasState,
  type LiveScreen,
  liveScreenSchema,
  MAX_IMAGE_PIXELS,
  type Screen,
  screenSchema,
} from "./screen.ts";
export { type Shown, shownOf, shownSchema } from "./shown.ts";
export { type Step, stepKey, stepSchema, type Target, targetSchema } from "./step.ts";
export { describeAction, summariseHistory } from "./summary.ts";
export { viewDirection } from "./swipe.ts";
export { nameElement, nameTarget } from "./target-names.ts";
