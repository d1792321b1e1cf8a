import type { Answerer } from "../context.ts";

/** The next sweep would do it too, but its client may be about to ask for the same site. */
export const closePage: Answerer<"closePage"> = async ({ id }, { pages }) => {
  await pages.close(id);
  return {};
};
