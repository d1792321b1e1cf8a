// Depot: a small stock-keeping app to try Tandem on. Its data lives in memory.
// Usage: node server.js [PORT]
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import * as pages from "./pages.js";

const ACCOUNT = { user: "demo", password: "demo" };
const PRODUCTS =
  "Anchors Bolts Brackets Chains Clamps Gaskets Hinges Pulleys Rivets Springs Valves Washers".split(
    " ",
  );

const freshData = () => ({
  products: PRODUCTS.map((name, id) => ({ id, name, stock: 12 + ((id * 37) % 80) })),
  deliveries: PRODUCTS.slice(0, 8).map((product, id) => ({
    id,
    number: `D-${4100 + id * 37}`,
    product,
    quantity: 20 + id * 15,
    status: id % 4 === 3 ? "received" : "expected",
  })),
  orders: [],
  suppliers: [{ company: "Harbour Metals", city: "Leeds", terms: "Net 30", preferred: true }],
});

let data = freshData();
const sessions = new Set();

function reset() {
  data = freshData();
  return "The data is as new.";
}

/** A route answers with a page, with `{ json }`, or with `{ to }` to redirect. */
const routes = {
  "GET /": () => ({ to: "/products" }),
  "GET /products": () => pages.products(data.products),
  "GET /orders": () => pages.orders(data.orders),
  "POST /orders": ({ product, quantity }) => {
    if (Number(quantity) > 0) data.orders.push({ product, quantity });
    return { to: "/orders" };
  },
  "GET /suppliers": () => pages.suppliers(data.suppliers),
  "GET /suppliers/new": () => pages.supplierForm(),
  "POST /suppliers": (supplier) => ({ to: `/supplier?id=${data.suppliers.push(supplier) - 1}` }),
  "GET /supplier": ({ id }) => data.suppliers[id] && pages.supplier(data.suppliers[id]),
  "GET /admin": () => pages.admin(),
  "GET /deliveries": () => {
    data.lastViewed = Date.now();
    return pages.deliveries(data.deliveries);
  },
  "POST /deliveries": ({ receive, remove }) => {
    const delivery = data.deliveries.find(({ number }) => number === receive);
    if (delivery?.status === "expected") {
      delivery.status = "received";
      data.products.find(({ name }) => name === delivery.product).stock += delivery.quantity;
    }
    data.deliveries = data.deliveries.filter(({ number }) => number !== remove);
    return { to: "/deliveries" };
  },
  // What a suite asks for.
  "GET /reset": reset,
  "POST /reset": reset,
  "GET /state": () => ({ json: data }),
};

function answer(route, fields, session) {
  if (route === "POST /sign-in") {
    if (fields.user !== ACCOUNT.user || fields.password !== ACCOUNT.password)
      return pages.signIn("Wrong name or password.");
    const key = randomUUID();
    sessions.add(key);
    return { to: "/", cookie: `depot=${key}; HttpOnly; SameSite=Lax; Path=/` };
  }
  if (route === "GET /sign-in") return pages.signIn();
  if (route === "POST /sign-out") sessions.delete(session);
  return sessions.has(session) ? routes[route]?.(fields) : { to: "/sign-in" };
}

const server = createServer(async (request, response) => {
  const [path, query] = request.url.split("?");
  const sent = request.method === "POST" ? await text(request).catch(() => "") : query;
  const fields = Object.fromEntries(new URLSearchParams(sent));
  const session = request.headers.cookie?.match(/depot=([\w-]+)/)?.[1];
  const result = answer(`${request.method} ${path}`, fields, session);
  if (result?.to) {
    if (result.cookie) response.setHeader("set-cookie", result.cookie);
    response.writeHead(303, { location: result.to }).end();
  } else if (result?.json) {
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify(result.json));
  } else {
    response.writeHead(result ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
    response.end(result ?? "There is no such page.");
  }
});

server.listen(Number(process.argv[2] ?? 4100), "127.0.0.1", () => {
  console.log(
    `Depot is at http://127.0.0.1:${server.address().port} (sign in as demo, password demo)`,
  );
});
