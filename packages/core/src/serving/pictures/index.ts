// Apart from the rest of `serving`, which pages import too: this needs sharp.
export { blackOut } from "./black-out.ts";
