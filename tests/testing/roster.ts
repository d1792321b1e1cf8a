import { startServer } from "@tandem/browser/testing";
import { serveState } from "./app-state.ts";

const COACHES = ["Bea Stone", "Ed Keller", "Vera Lenz", "Zara Quist"];
const SQUADS = ["Juniors", "Masters", "Sprinters"];
const seeded = () => ({
  members: [
    ["Ann Roth", "Leeds"],
    ["Gus Lund", "Porto"],
    ["Mia Falk", "Turin"],
  ].map(([name, city], index) => ({
    ...{ id: index + 1, name, city },
    ...{
      level: "Novice",
      coach: "Bea Stone",
      squads: [],
      active: true,
      fee: "20",
      isExpelled: false,
    },
  })),
});

const options = (names) => names.map((name) => `<option>${name}</option>`).join("");

/** Its picker lists only three coaches until it is searched, and choosing a level brings up a link. */
const formOf = ({ id, city, fee, coach, active }) => `<h1>Change member</h1>
<p><label>City <input id=city value="${city}"></label>
<p><label>Fee <input id=fee value="${fee}"></label>
<p><label>Level <select id=level onchange="about.hidden = false">${options(["Novice", "Adept", "Expert"])}</select></label>
  <a id=about href="/" hidden>About this level</a>
<p><span>Coach</span> <span id=coach class=picker role=combobox tabindex=0 onclick="offer('')">${coach}</span></p><div id=menu></div>
<p><label>Squads <select id=free multiple onchange="move.disabled = false">${options(SQUADS)}</select></label>
  <button id=move disabled onclick="chosen.append(...free.selectedOptions); move.disabled = true">Choose</button>
  <label>Chosen <select id=chosen multiple></select></label>
<p><label><input id=active type=checkbox ${active ? "checked" : ""}> Active</label>
<p><button onclick="save({ isExpelled: true })">Expel</button> <button onclick="save()">Save</button>
<script>
function offer(typed) {
  if (!menu.firstChild) menu.innerHTML = '<input type=search aria-label=Search oninput="offer(value)"><ul id=found></ul>';
  found.innerHTML = ${JSON.stringify(COACHES)}.filter((name) => name.includes(typed)).slice(0, 3)
    .map((name) => '<li role=option onclick="coach.textContent = textContent; menu.replaceChildren()">' + name).join("");
}
async function save(more) {
  const squads = [...chosen.options].map(({ text }) => text);
  const member = { id: ${id}, city: city.value, fee: fee.value, level: level.value, coach: coach.textContent, squads, active: active.checked };
  await fetch("/save", { method: "POST", body: JSON.stringify({ ...member, ...more }) });
  location = "/";
}
</script>`;

/** A small app with a page and a form for each record. */
export async function startRoster() {
  const server = await startServer();
  const state = serveState(server, seeded, (member, { members }) => ({
    members: members.map((each) => (each.id === member.id ? { ...each, ...member } : each)),
  }));
  const page = (path, body) =>
    server.serve((response) => {
      response.setHeader("content-type", "text/html");
      response.end(`<!doctype html><title>Roster</title>${body()}`);
    }, path);
  const rowOf = ({ id, name, city, level }) =>
    `<tr><td><a href="/members/${id}">${name}</a><td>${city}<td>${level}`;
  page("/", () => `<h1>Members</h1><table>${state().members.map(rowOf).join("")}</table>`);
  for (const { id } of state().members)
    page(`/members/${id}`, () => formOf(state().members[id - 1]));
  return server;
}
