/** One scroll moves the view by this share of the viewport. */
const SCROLL_SHARE = 0.5;
/** Or by this share of its region, if that is less. The rest stays in view, so no row is skipped. */
const REGION_SHARE = 0.75;

/** In pixels, for a viewport and a region of these lengths. */
export function scrollDistance(view: number, extent = Number.POSITIVE_INFINITY): number {
  return Math.round(Math.min(view * SCROLL_SHARE, extent * REGION_SHARE));
}
