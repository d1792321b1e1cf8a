export { type Marker, type MarkerOptions, openMarker } from "./marker.ts";
