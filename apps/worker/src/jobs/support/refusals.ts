import { at } from "@tandem/core/common";
import { RefusedRequest } from "@tandem/core/llm";

/**
 * An answer for each question, or else the server's refusal of it. A batch that fails on one is
 * asked again singly, which costs nothing more, since a run keeps its replies.
 */
export async function answerOrRefusal<Question, Answer>(
  questions: readonly Question[],
  ask: (questions: readonly Question[]) => Promise<Answer[]>,
): Promise<(Answer | RefusedRequest)[]> {
  try {
    return await ask(questions);
  } catch (error) {
    if (!(error instanceof RefusedRequest)) throw error;
  }
  // Answers that are on their way are paid for, so all are awaited before a failure is thrown.
  const settled = await Promise.allSettled(questions.map((question) => ask([question])));
  return settled.map((result) => {
    if (result.status === "fulfilled") return at(result.value, 0);
    if (result.reason instanceof RefusedRequest) return result.reason;
    throw result.reason;
  });
}
