import { handleTrpc } from "#server/api/trpc-handler.ts";
import { services } from "#server/services.ts";

const handle = (request: Request): Promise<Response> => handleTrpc(services(), request);

export { handle as GET, handle as POST };
