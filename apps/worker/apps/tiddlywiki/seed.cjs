// Writes the wiki of a made-up garden design studio. Nothing here depends on chance or on the date.
const { mkdirSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

const words = (text) => text.trim().split(/\s*[,\n]\s*/);
const cycle = (items, index) => items[index % items.length];
const day = (index) => new Date(Date.UTC(2025, 0, 6 + index)).toISOString().slice(0, 10);

const STAFF = words("Amara, Bruno, Chloe, Dmitri, Esme, Farid, Greta");
const FIRST_NAMES = words(`Alice, Bilal, Carmen, Declan, Elif, Felix, Hana, Ivan, Jonas, Keiko
  Lucia, Mateo, Nadia, Oskar, Priya, Quentin, Rosa, Stefan, Tamsin, Yusuf`);
const LAST_NAMES = words(`Abbott, Brandt, Castillo, Doyle, Eriksen, Fontaine, Gupta, Horvat, Ito
  Jansen, Kowalski, Lindqvist, Moreau, Novak, Okafor, Petrov, Quinlan, Rossi, Sato, Tanaka, Weber`);
const COMPANIES = words(`Ashby Nurseries, Brightwater Pumps, Corbel Stone, Dunmore Timber
  Eastgate Council, Fernhill Seeds, Granite Row Estates, Hartley Lighting, Ironbridge Fencing
  Juniper Hotels, Kestrel Surveys`);
const CITIES = words("Bath, Bristol, Cardiff, Exeter, Leeds, Norwich, Oxford");
const PROJECTS =
  words(`Abbey Courtyard, Beacon Park, Canal Walk, Dockside Terrace, Elm Street School
  Foundry Square, Glebe Orchard, Harbour Roof, Infirmary Garden, Jubilee Meadow, Kiln Lane
  Library Lawn, Mill Pond, Northgate Plaza`);
const TASK_KINDS = words(`Survey, Order plants for, Price the paving at, Photograph
  Send the invoice for, Test the soil at, Draw the lighting for`);
const MEETING_KINDS = words("Kickoff, Review");
const DECISIONS = words(`keep the old wall, widen the main path, plant in autumn, add two benches
  move the gate, drop the fountain, use local gravel`);
const GUIDES = {
  Office: words("Booking the van, Claiming expenses, Ordering stationery, Locking up"),
  Safety: words("Lifting heavy loads, Working near water, Reporting an accident"),
  Planting: words("Staking young trees, Sowing wildflowers, Dividing perennials, Mulching beds"),
  Drawing: words("Naming plan files, Printing to scale, Using the plotter"),
  Finance: words("Chasing late payments, Writing a quote, Approving timesheets"),
  Equipment: words("Sharpening shears, Charging the drone, Calibrating the laser level"),
};

const contacts = Array.from({ length: 60 }, (_, index) => {
  const [first, last] = [cycle(FIRST_NAMES, index), cycle(LAST_NAMES, index * 2)];
  const company = cycle(COMPANIES, index);
  return {
    title: `${first} ${last}`,
    tags: index % 5 === 0 ? "Contact Newsletter" : "Contact",
    text: `Works at ${company}. Usually deals with ${cycle(STAFF, index * 3)}.`,
    company,
    city: cycle(CITIES, index),
    email: `${first}.${last}@example.com`.toLowerCase(),
    phone: `01632 960${100 + ((index * 137) % 900)}`,
  };
});

const projects = PROJECTS.map((title, index) => ({
  title,
  tags: "Project",
  text: `Our contact is [[${cycle(contacts, index * 7 + 3).title}]].

! Tasks

<<list-links "[tag<currentTiddler>tag[Task]]">>`,
  lead: cycle(STAFF, index * 2),
  budget: String(8000 + ((index * 37) % 53) * 750),
}));

const tasks = PROJECTS.flatMap((project, place) =>
  TASK_KINDS.slice(0, 3 + ((place * 3) % 5)).map((kind, step) => {
    const index = place * 5 + step * 3;
    return {
      title: `${kind} ${project}`,
      tags: `Task [[${project}]]${(place + step) % 4 === 0 ? " Urgent" : ""}`,
      text: `Asked for by ${cycle(STAFF, index + 2)}.`,
      status: (place + step) % 3 === 0 ? "done" : "open",
      owner: cycle(STAFF, index),
      due: day(60 + index * 2),
    };
  }),
);

const meetings = PROJECTS.flatMap((project, place) =>
  MEETING_KINDS.map((kind, step) => {
    const index = place * 2 + step;
    return {
      title: `${project} ${kind}`,
      tags: "Meeting",
      text: `Met about [[${project}]], and agreed to ${cycle(DECISIONS, index)}.`,
      date: day(index * 4),
      chair: cycle(STAFF, index * 5 + 1),
    };
  }),
);

const guides = Object.entries(GUIDES).flatMap(([topic, titles], place) =>
  titles.map((title, step) => ({
    title,
    tags: `Guide ${topic}`,
    text: `Ask ${cycle(STAFF, place + step * 2)} before you do this for the first time.`,
  })),
);

const INDEXES = words("Project, Task, Contact, Meeting, Guide");
const indexes = [
  {
    title: "Home",
    text: `What the studio knows, by kind:\n\n${INDEXES.map((tag) => `* [[${tag}]]`).join("\n")}`,
  },
  ...INDEXES.map((tag) => ({ title: tag, text: `<<list-links "[tag[${tag}]sort[]]">>` })),
];

const notes = [indexes, guides, contacts, projects, meetings, tasks].flat().map((note, index) => {
  const time = `${day((index * 13) % 120).replaceAll("-", "")}090000000`;
  return { ...note, type: "text/vnd.tiddlywiki", created: time, modified: time };
});

const settings = Object.entries({
  "$:/SiteTitle": "Alder Studio",
  "$:/SiteSubtitle": "team notes",
  "$:/DefaultTiddlers": "Home",
  "$:/config/AnimationDuration": "0",
  // In milliseconds. By default, a second change to a tiddler is saved only after a second.
  "$:/config/SyncThrottleInterval": "1",
}).map(([title, text]) => ({ title, text }));

const { DATA } = process.env;
mkdirSync(join(DATA, "tiddlers"), { recursive: true });
writeFileSync(join(DATA, "tiddlers", "seed.json"), JSON.stringify([...notes, ...settings]));
// Without the plugin `filesystem`, the server keeps changes in memory.
writeFileSync(
  join(DATA, "tiddlywiki.info"),
  JSON.stringify({
    plugins: ["tiddlywiki/tiddlyweb"],
    themes: ["tiddlywiki/vanilla", "tiddlywiki/snowwhite"],
  }),
);
