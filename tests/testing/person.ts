import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";

/** Someone at a browser of their own. */
export class Person {
  /** What their pages' scripts have thrown. */
  readonly faults: Error[] = [];

  private constructor(readonly page: Page) {
    page.on("pageerror", (error) => this.faults.push(error));
    page.on("dialog", (dialog) => dialog.accept());
  }

  static async at(browser: Browser, options: BrowserContextOptions): Promise<Person> {
    return new Person(await browser.newPage(options));
  }

  button = (name: string): Locator => this.page.getByRole("button", { name, exact: true });
  link = (name: string): Locator => this.page.getByRole("link", { name, exact: true });
  heading = (name: string | RegExp): Locator => this.page.getByRole("heading", { name });
  table = (name: string): Locator => this.page.getByRole("table", { name });
  field = (name: string): Locator => this.page.getByLabel(name, { exact: true });
  sees = (text: string | RegExp): Promise<void> => this.page.getByText(text).first().waitFor();

  async submit(values: Record<string, string>, button: string): Promise<void> {
    for (const [label, value] of Object.entries(values)) await this.field(label).fill(value);
    await this.button(button).click();
  }

  /** Makes an account from an invitation, and waits until it is signed in. */
  async join(url: string, name = "Admin"): Promise<void> {
    await this.page.goto(url, { waitUntil: "networkidle" });
    const email = `${name.toLowerCase()}@example.com`;
    await this.submit({ Name: name, Email: email, Password: "a long password" }, "Create account");
    await this.button("Sign out").waitFor();
  }

  /** The secret that the page has just shown. */
  secret(): Promise<string> {
    return this.page.getByRole("status").locator("pre").innerText();
  }

  /** Calls the API with their session. */
  async api(route: string, data?: object): Promise<ReturnType<typeof JSON.parse>> {
    const method = data ? "POST" : "GET";
    const response = await this.page.request.fetch(`/api/v1${route}`, { method, data });
    if (!response.ok()) throw new Error(`${route}: ${await response.text()}`);
    return response.json();
  }
}
