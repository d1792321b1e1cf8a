import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";

export const plainPages = new URL("./fixtures/plain-pages/", import.meta.url);

export interface PlainSite {
  origin: string;
  /** The query of each request for `/done`, which every control of the pages sends. */
  received: string[];
  close(): void;
}

function receipt(query: string): string {
  return `<!doctype html><h1>Thank you</h1><p>Received ${query.replaceAll("&", "&amp;")}.</p>
    <a href="/done?link=again">Start again</a> <button onclick="location = '/done?undo'">Undo</button>`;
}

export async function servePlainPages(): Promise<PlainSite> {
  const received: string[] = [];
  const server = createServer(async ({ url = "" }, response) => {
    const { pathname, search } = new URL(url, "http://pages");
    response.setHeader("content-type", pathname.endsWith(".js") ? "text/javascript" : "text/html");
    if (pathname === "/done") {
      const query = decodeURIComponent(search.slice(1).replaceAll("+", " "));
      received.push(query);
      response.end(receipt(query));
      return;
    }
    const file = await readFile(new URL(`.${pathname}`, plainPages)).catch(() => undefined);
    response.writeHead(file ? 200 : 404).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("The server has no port");
  return {
    origin: `http://127.0.0.1:${address.port}`,
    received,
    close: () => server.close().closeAllConnections(),
  };
}
