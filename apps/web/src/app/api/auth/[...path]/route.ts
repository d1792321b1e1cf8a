import { handleAuth } from "#server/auth/handler.ts";
import { services } from "#server/services.ts";

const handle = (request: Request): Promise<Response> => handleAuth(services(), request);

export { handle as GET, handle as POST };
