import { startTandem } from "../testing/command.ts";

/** What a script sends with each request: a token, or a member's cookie. */
export type Credentials = Record<string, string>;

export const bearer = (token: string): Credentials => ({ authorization: `Bearer ${token}` });

/** A real `tandem start` in a home that outlives it. */
export async function startHomeLab(env: NodeJS.ProcessEnv) {
  const command = startTandem(["start", "--port", "0", "--no-quickstart"], { env });
  const [banner] = await command.printed(/Tandem is running[\s\S]*Ctrl-C/);
  const url = String(banner.match(/http:\/\/127[\d.:]+/));

  /** Throws unless it succeeds. With a body, it is a POST by default. */
  async function send(as: Credentials, path: string, body?: object, method = body && "POST") {
    const response = await fetch(url + path, {
      method,
      headers: as,
      body: JSON.stringify(body),
      redirect: "manual",
    });
    if (response.ok) return response;
    throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
  }
  return {
    url,
    banner,
    send,
    api: async (as: Credentials, path: string, body?: object, method?: string) =>
      (await send(as, `/api/v1${path}`, body, method)).json(),
    /** Submits one of the account forms, and returns the session that it starts. */
    async enter(form: "join" | "sign-in", values: object): Promise<Credentials> {
      const cookies = (await send({}, `/api/auth/${form}`, values)).headers.getSetCookie();
      return { cookie: cookies.map((line) => line.replace(/;.*/, "")).join("; ") };
    },
    async stop(): Promise<void> {
      command.process.kill("SIGINT");
      await command.ended;
    },
  };
}

export type HomeLab = Awaited<ReturnType<typeof startHomeLab>>;
