import { startServer } from "@tandem/browser/testing";
import { serveState } from "./app-state.ts";

const BOOKS = [
  ["Winter Orchard", "Ida Moss", "1987"],
  ["The Salt Road", "Omar Venn", "2004"],
  ["Paper Harbour", "Ida Moss", "2011"],
  ["Night Ferry", "Lena Hart", "1999"],
];

const seeded = () => ({
  books: BOOKS.map(([title, author, year], id) => ({ id, title, author, year, isLent: false })),
  settings: { reminders: true, order: "Title" },
});

/** Its switch and its menu have no roles, and it saves its whole state at each change. */
const PAGE = `<!doctype html><title>Bookshelf</title>
<style>.switch { width: 30px; height: 16px; background: grey } .switch, .choice, .option { cursor: pointer }</style>
<nav><a href="#books">Books</a> <a href="#settings">Settings</a></nav><main></main>
<script type="module">
const state = await (await fetch("/state")).json();
const main = document.querySelector("main");
let isOpen = false;
const pages = {
  "": () => "<h1>Welcome</h1>",
  "#books": () => \`<h1>Books</h1><a href="#new">Add a book</a><table>\${state.books.map(({ id, title, author, year, isLent }) =>
    \`<tr><td>\${title}<td>\${author}<td>\${year}<td><button data-do="lend" data-id=\${id}>\${isLent ? "Take back" : "Lend"}</button>
      <button data-do="remove" data-id=\${id}>Delete</button>\`).join("")}</table>\`,
  "#new": () => \`<h1>New book</h1><label>Title <input id=t></label> <label>Author <input id=a></label>
    <button data-do="add">Save</button>\`,
  "#settings": () => \`<h1>Settings</h1><ul>
    <li><div>Email reminders</div><div class="switch \${state.settings.reminders ? "on" : ""}" data-do="remind"></div>
    <li><div>Sort by</div><div class=choice data-do="open">\${state.settings.order}</div>
      \${isOpen ? ["Title", "Author", "Year"].map((name) => \`<div class=option data-do="sort">\${name}</div>\`).join("") : ""}
    </ul><button data-do="wipe">Close the library</button>\`,
};
const actions = {
  lend: (book) => (book.isLent = !book.isLent),
  remove: (book) => confirm("Delete this book?") && state.books.splice(state.books.indexOf(book), 1),
  add: () => t.value && a.value && state.books.push({ id: 10 + state.books.length, title: t.value, author: a.value, year: "", isLent: false }) && (location.hash = "books"),
  remind: () => (state.settings.reminders = !state.settings.reminders),
  open: () => (isOpen = true),
  sort: (_, option) => ((isOpen = false), (state.settings.order = option.textContent)),
  wipe: () => fetch("/wipe", { method: "POST" }),
};
const draw = () => (main.innerHTML = pages[location.hash]());
main.onclick = ({ target }) => {
  const before = JSON.stringify(state);
  if (!actions[target.dataset.do]?.(state.books.find(({ id }) => id == target.dataset.id), target) && before === JSON.stringify(state)) return;
  if (before !== JSON.stringify(state)) fetch("/save", { method: "POST", body: JSON.stringify(state) });
  draw();
};
onhashchange = draw;
draw();
</script>`;

/** A small app that no other test teaches an agent. */
export async function startBookshelf() {
  const server = await startServer();
  server.serve(PAGE, "/");
  serveState(server, seeded, (state) => state);
  return server;
}
