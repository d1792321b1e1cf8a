const { readFileSync, writeFileSync } = require("node:fs");
const { createServer } = require("node:http");

const file = `${process.env.DATA}/notes.json`;
const rowOf = ({ id, title }) =>
  `<li><span>${title}</span><form method="post" action="/delete/${id}"><button>Delete</button></form></li>`;

createServer((request, response) => {
  const { notes } = JSON.parse(readFileSync(file, "utf8"));
  if (request.method === "POST") {
    const kept = notes.filter(({ id }) => request.url !== `/delete/${id}`);
    writeFileSync(file, JSON.stringify({ notes: kept }));
    response.writeHead(303, { location: "/" }).end();
  } else {
    response.writeHead(200, { "content-type": "text/html" });
    response.end(`<title>Notes</title><h1>Notes</h1><ul>${notes.map(rowOf).join("")}</ul>`);
  }
}).listen(process.env.PORT, "127.0.0.1");
