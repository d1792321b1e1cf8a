import { once } from "node:events";
import { createServer } from "node:http";

export interface Site {
  /** Serves the HTML, and returns its address. Each site is an origin of its own. */
  serve(html: string, delayMs?: number): string;
  close(): void;
}

export async function startSite(host: "127.0.0.1" | "localhost"): Promise<Site> {
  const pages: { html: string; delayMs: number }[] = [];
  const server = createServer((request, response) => {
    const page = pages[Number(request.url?.slice(1))];
    response.writeHead(page ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
    setTimeout(() => response.end(page?.html), page?.delayMs);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("The server has no port");
  return {
    serve: (html, delayMs = 0) =>
      `http://${host}:${address.port}/${pages.push({ html: `<!doctype html>${html}`, delayMs }) - 1}`,
    close: () => server.close().closeAllConnections(),
  };
}
