import type { Box } from "@tandem/core/gui";
import type { Raster } from "@tandem/core/llm/marks";

/** 1 where a pixel's colour steps by `contrast` or more from its left or upper neighbour's. */
function edgesOf({ width, height, rgb }: Raster, contrast: number): Uint8Array {
  const steps = (a: number, b: number): boolean => {
    for (let channel = 0; channel < 3; channel++) {
      const step = (rgb[3 * a + channel] ?? 0) - (rgb[3 * b + channel] ?? 0);
      if (Math.abs(step) >= contrast) return true;
    }
    return false;
  };
  const edges = new Uint8Array(width * height);
  for (let pixel = 0; pixel < edges.length; pixel++) {
    const isEdge =
      (pixel % width > 0 && steps(pixel, pixel - 1)) ||
      (pixel >= width && steps(pixel, pixel - width));
    if (isEdge) edges[pixel] = 1;
  }
  return edges;
}

/** The box of each set of edge pixels that touch, corners included. */
export function edgeComponents(raster: Raster, contrast: number): Box[] {
  const { width, height } = raster;
  const unvisited = edgesOf(raster, contrast);
  const boxes: Box[] = [];
  for (let seed = unvisited.indexOf(1); seed >= 0; seed = unvisited.indexOf(1, seed)) {
    let [x1, y1, x2, y2] = [width, height, 0, 0];
    const stack = [seed];
    unvisited[seed] = 0;
    for (let pixel = stack.pop(); pixel !== undefined; pixel = stack.pop()) {
      const x = pixel % width;
      const y = (pixel - x) / width;
      x1 = Math.min(x1, x);
      y1 = Math.min(y1, y);
      x2 = Math.max(x2, x + 1);
      y2 = Math.max(y2, y + 1);
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
        for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
          const neighbour = row * width + column;
          if (unvisited[neighbour]) stack.push(neighbour);
          unvisited[neighbour] = 0;
        }
      }
    }
    boxes.push([x1, y1, x2, y2]);
  }
  return boxes;
}
