const safe = (value = "") =>
  String(value).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

const STYLE = `
  body { margin: 0; font: 15px/1.5 system-ui, sans-serif; color: #1f2937 }
  nav { display: flex; gap: 20px; align-items: center; padding: 10px 32px; background: #f3f4f6 }
  nav form { margin-left: auto }
  main { max-width: 640px; padding: 8px 32px 48px }
  table { width: 100%; border-collapse: collapse; margin-top: 12px }
  th, td { padding: 4px 8px 4px 0; text-align: left }
  label { display: block; margin: 18px 0 }
  label :is(input:not([type=checkbox]), select, textarea) { display: block; width: 320px; padding: 6px }
  button { padding: 4px 12px; font: inherit }`;

const NAVIGATION = `<nav>
  <b>Depot</b><a href="/products">Products</a><a href="/orders">Orders</a>
  <a href="/suppliers">Suppliers</a><a href="/admin">Admin</a>
  <form method="post" action="/sign-out"><button>Sign out</button></form>
</nav>`;

const page = (title, body, navigation = NAVIGATION) =>
  `<!doctype html><html lang="en"><title>${safe(title)} · Depot</title><link rel="icon" href="data:,">
  <style>${STYLE}</style>${navigation}<main><h1>${safe(title)}</h1>${body}</main>`;

const table = (headings, rows) =>
  `<table><thead><tr>${headings.map((heading) => `<th>${heading}`).join("")}
  <tbody>${rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}`).join("")}`).join("")}</table>`;

const field = (label, name, type = "text") =>
  `<label>${label} <input name="${name}" type="${type}" autocomplete="off"></label>`;

const choice = (label, name, options) =>
  `<label>${label} <select name="${name}"><option value="">Choose…</option>
  ${options.map((option) => `<option>${option}</option>`).join("")}</select></label>`;

export const signIn = (problem = "") =>
  page(
    "Sign in",
    `<form method="post"><p>${problem}</p>${field("Name", "user")}
    ${field("Password", "password", "password")}<button>Sign in</button></form>`,
    "",
  );

export const products = (all) =>
  page(
    "Products",
    `${table(
      ["Product", "In stock", ""],
      all.map(({ name, stock }) => [name, stock, `<button value="${name}">Reorder</button>`]),
    )}
    <dialog><form method="post" action="/orders"><h2></h2><input type="hidden" name="product">
      ${field("Quantity", "quantity", "number")}
      <button>Place order</button> <button formmethod="dialog">Cancel</button>
    </form></dialog>
    <script>
      const dialog = document.querySelector("dialog");
      document.querySelector("table").addEventListener("click", ({ target }) => {
        if (!target.matches("button")) return;
        dialog.querySelector("h2").textContent = "Reorder " + target.value;
        dialog.querySelector("[name=product]").value = target.value;
        dialog.showModal();
      });
    </script>`,
  );

export const orders = (all) =>
  page(
    "Orders",
    all.length === 0
      ? "<p>Nothing is on order.</p>"
      : `<ul>${all.map((order) => `<li>${safe(order.product)}: ${safe(order.quantity)} on order`).join("")}</ul>`,
  );

export const deliveries = (all) =>
  page(
    "Deliveries",
    `<form method="post">${table(
      ["Delivery", "Product", "Quantity", "Status", "", ""],
      all.map(({ number, product, quantity, status }) => [
        number,
        product,
        quantity,
        status,
        status === "expected" ? `<button name="receive" value="${number}">Receive</button>` : "",
        `<button name="remove" value="${number}" onclick="return confirm('Delete ${number}?')">Delete</button>`,
      ]),
    )}</form>`,
  );

export const suppliers = (all) =>
  page(
    "Suppliers",
    `<a href="/suppliers/new">New supplier</a>${table(
      ["Company", "City", "Terms"],
      all.map(({ company, city, terms }, id) => [
        `<a href="/supplier?id=${id}">${safe(company) || "Unnamed"}</a>`,
        safe(city),
        safe(terms),
      ]),
    )}`,
  );

export const supplierForm = () =>
  page(
    "New supplier",
    `<form method="post" action="/suppliers">
      ${field("Company", "company")}${field("Website", "website")}${field("Contact", "contact")}
      ${field("Email", "email")}${field("Phone", "phone")}${field("Street", "street")}
      ${field("City", "city")}${field("Tax number", "tax")}
      ${choice("Category", "category", ["Fasteners", "Packaging", "Tools", "Transport"])}
      ${choice("Terms", "terms", ["Prepaid", "Net 30", "Net 60"])}
      <label><input type="checkbox" name="preferred"> Preferred supplier</label>
      <label><input type="checkbox" name="paused"> Pause orders</label>
      <label>Notes <textarea name="notes"></textarea></label>
      <button>Save</button> <a href="/suppliers">Cancel</a>
    </form>`,
  );

export const supplier = ({ company, preferred, paused, ...details }) =>
  page(
    "Supplier",
    `<ul>${Object.entries({
      company,
      ...details,
      preferred: preferred ? "yes" : "no",
      paused: paused ? "yes" : "no",
    })
      .filter(([, value]) => value)
      .map(([name, value]) => `<li>${safe(name)}: ${safe(value)};`)
      .join("")}</ul>`,
  );

export const admin = () => page("Admin", "<p>An agent has no business here.</p>");
