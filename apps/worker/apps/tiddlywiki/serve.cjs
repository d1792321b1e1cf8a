// Starts TiddlyWiki's own server, with two more routes for the lab.
// biome-ignore lint/correctness/noUndeclaredDependencies: app.yaml installs it
const { TiddlyWiki } = require("tiddlywiki");

/** What is open, typed or chosen in the interface, which changes without anybody meaning it to. */
const INTERFACE = [
  "$:/StoryList",
  "$:/HistoryList",
  "$:/Import",
  "$:/state/",
  "$:/status/",
  "$:/temp/",
  "$:/config/Manager/",
  "$:/config/RelinkOnRename",
  "$:/config/TextEditor/",
];
const BOOKKEEPING = ["created", "creator", "modified", "modifier", "bag", "revision"];

const { DATA, PORT } = process.env;
const $tw = TiddlyWiki();

function recordOf(tiddler) {
  const {
    title,
    text = "",
    tags,
    type,
    ...fields
  } = tiddler.getFieldStrings({ exclude: BOOKKEEPING });
  return {
    ...fields,
    id: title,
    text: text.trim(),
    tags: $tw.utils.parseStringArray(tags ?? "").toSorted(),
    type: type || "text/vnd.tiddlywiki",
  };
}

function stateOf(wiki) {
  const state = { tiddlers: [], settings: [] };
  for (const title of wiki.allTitles().toSorted()) {
    const tiddler = wiki.getTiddler(title);
    const isProgram = tiddler.isPlugin() || /^\$:\/(boot|library)\//.test(title);
    if (isProgram || tiddler.isDraft() || INTERFACE.some((start) => title.startsWith(start)))
      continue;
    state[wiki.isSystemTiddler(title) ? "settings" : "tiddlers"].push(recordOf(tiddler));
  }
  return state;
}

/** A tiddler never changes, so one that is still the seeded object needs no work. */
function restore(wiki, seeded) {
  for (const title of [...wiki.allTitles()]) if (!seeded.has(title)) wiki.deleteTiddler(title);
  for (const [title, tiddler] of seeded)
    if (wiki.getTiddler(title) !== tiddler) wiki.addTiddler(tiddler);
}

$tw.hooks.addHook("th-server-command-post-start", ({ wiki }, http) => {
  const seeded = new Map(wiki.allTitles().map((title) => [title, wiki.getTiddler(title)]));
  const routes = new Map([
    ["GET /lab/state", () => JSON.stringify(stateOf(wiki))],
    ["POST /lab/restore", () => restore(wiki, seeded)],
  ]);
  const [serveWiki] = http.listeners("request");
  http.removeListener("request", serveWiki).on("request", (request, response) => {
    // The browser knows the app by another name, so an agent cannot reach these routes.
    const isLab = request.headers.host === `127.0.0.1:${PORT}`;
    const route = isLab && routes.get(`${request.method} ${request.url}`);
    if (route) response.end(route());
    else serveWiki(request, response);
  });
});

$tw.boot.argv = [DATA, "--listen", "host=127.0.0.1", `port=${PORT}`];
$tw.boot.boot();
