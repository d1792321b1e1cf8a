import type { RequestName } from "@tandem/core/requests";
import type { Answerer } from "../desk.ts";
import { act } from "./act.ts";

export const answerers: { [Name in RequestName]: Answerer<Name> } = { act };
