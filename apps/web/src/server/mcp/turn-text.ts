import { snapshotOf, type Turn } from "@tandem/core/serving";

/** What a model reads after each call: how its episode stands, and unless that is over, the screen. */
export function describeTurn(turn: Turn, options?: { boxes?: boolean }): string {
  const { id, instruction, stepsLeft, refusal, done, success, ending, failure, screen } = turn;
  const standing = done
    ? [`The episode is over (${ending}), and has ${success ? "succeeded" : "failed"}.`, failure]
    : [`Steps left: ${stepsLeft}`, "", "### Snapshot", snapshotOf(screen, options)];
  return [
    `### Episode ${id}`,
    `Instruction: ${instruction}`,
    refusal && `The last action was refused: ${refusal}`,
    ...standing,
  ]
    .filter((line) => line !== null)
    .join("\n");
}
