// Stands in for a person at `tandem record`. The recorder sees only its pointer and its keys.

export async function signIn(page) {
  await page.getByLabel("Name").fill("demo");
  await page.getByLabel("Password").fill("demo");
  await page.getByRole("button", { name: "Sign in" }).click();
}

export async function demonstrate(page, { task, values }) {
  const press = (role, name) => page.getByRole(role, { name, exact: true }).click();
  const write = async (label, text) => {
    await page.getByLabel(label).click();
    await page.keyboard.type(text);
  };
  // A list takes the option whose name is typed.
  const choose = (label, option) => page.getByLabel(label).pressSequentially(option);
  const row = (name) => page.getByRole("row", { name });

  // The tasks of deliveries.yaml.
  if (task === "set-price") return { giveUp: true };
  if (task === "stock") {
    await press("link", "Products");
    return { answer: await row(values["product.name"]).getByRole("cell").nth(1).innerText() };
  }
  if (task === "receive" || task === "delete") {
    const button = row(values["delivery.number"] ?? values.code).getByRole("button", {
      name: task,
    });
    if ((await button.count()) === 0) return { giveUp: true };
    return button.click();
  }

  if (task === "reorder") {
    await row(values.product).getByRole("button").click();
    await write("Quantity", values.quantity);
    await press("button", "Place order");
    return;
  }
  await press("link", "Suppliers");
  await press("link", "New supplier");
  await write("Company", `${values.company} ${values.trade}`);
  await write("Contact", values.contact);
  await write("Email", `${values.mailbox}@example.com`);
  await write("City", values.city);
  await choose("Category", values.category);
  await choose("Terms", values.terms);
  await press("checkbox", "Preferred supplier");
  await press("button", "Save");
}
