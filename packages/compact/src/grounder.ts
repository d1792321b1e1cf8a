import type { Grounder, Grounding, GroundingRequest } from "@tandem/core/agents";
import { placeOf } from "@tandem/core/gui";
import { grounderScene } from "./features/grounder-scene.ts";
import type { LoadedModel } from "./inference.ts";

/** Points at the element that a description fits best. */
export class CompactGrounder implements Grounder {
  constructor(private readonly model: LoadedModel) {}

  async ground(requests: readonly GroundingRequest[]): Promise<Grounding[]> {
    const groundings: Grounding[] = [];
    for (const request of requests) {
      const { scene, firstElement, elements } = await grounderScene(request, this.model.card);
      const logProbability = await this.model.read(this.model.encode(scene));
      const [best] = elements
        .map((element, index) => ({
          element,
          confidence: logProbability({ head: "action", item: firstElement + index, column: 0 }),
        }))
        .sort((a, b) => b.confidence - a.confidence);
      groundings.push(best ? { ...placeOf(best.element), confidence: best.confidence } : {});
    }
    return groundings;
  }
}
