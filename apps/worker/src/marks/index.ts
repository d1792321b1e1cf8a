export { drawMarks } from "./draw.ts";
export { type Marker, type MarkerOptions, openMarker } from "./marker.ts";
export { type Mark, markNumbers } from "./numbers.ts";
