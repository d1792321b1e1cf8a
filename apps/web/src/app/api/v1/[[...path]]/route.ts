import { handleRest } from "#server/rest/handler.ts";
import { services } from "#server/services.ts";

const handle = (request: Request): Promise<Response> => handleRest(services(), request);

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
