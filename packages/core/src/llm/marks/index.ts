export { drawMarks } from "./draw.ts";
export { drawPicture } from "./draw-picture.ts";
export { type Raster, rasterise } from "./picture.ts";
