import { expect, test } from "vitest";
import { redactWrite, withoutHalfTyped } from "./redact-write.ts";
import { Secrets } from "./secrets.ts";

const secret = 'wombat <é> "a+b"&c/7';
const secrets = [new Secrets({ code: secret })];
const url = "https://shop.example/save";
const bodyOf = (body: string, signIn?) =>
  redactWrite({ kind: "request", method: "POST", url, body }, secrets, signIn).body;

const json = JSON.stringify({ code: secret });
const asciiJson = json.replace(
  /[é<>&]/g,
  (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`,
);
const xml = secret.replace("&", "&amp;").replace("<", "&lt;").replace("é", "&#233;");
const base64 = (text: string, alphabet = "base64") => Buffer.from(text).toString(alphabet);

test.each([
  ["a form", new URLSearchParams({ code: secret }).toString(), "code={{code}}"],
  ["JSON", json, '{"code":"{{code}}"}'],
  ["JSON in ASCII", asciiJson, '{"code":"{{code}}"}'],
  ["JSON in JSON", JSON.stringify({ v: json }), '{"v":"{"code":"{{code}}"}"}'],
  ["JSON in a form", new URLSearchParams({ v: json }).toString(), 'v={"code":"{{code}}"}'],
  ["a URL in a URL", `next=${encodeURIComponent(encodeURIComponent(secret))}`, "next={{code}}"],
  ["XML", `<code>${xml}</code>`, "<code>{{code}}</code>"],
  ["base64 after a name", `Basic ${base64(`ada:${secret}`)}`, "Basic {{code}}"],
  ["JSON in base64", `v=${base64(json, "base64url")}&n=1`, "v={{code}}&n=1"],
  ["base64 in a form", `v=${encodeURIComponent(base64(`ad${secret}?>?`))}`, "v={{code}}"],
  ["a body that was cut short", "a=1&code=wombat+%3C%C3%A9%3E+%2…", "a=1&code={{code}}…"],
])("a secret is masked in %s", (_, body, shown) => {
  expect(bodyOf(body)).toBe(shown);
});

test.each([
  ["user=ada&new_password1=s3cret&next=1", "user=ada&new_password1={{hidden}}&next=1"],
  ['{"password": "s3\\"cret","a":1}', '{"password": "{{hidden}}","a":1}'],
  ['name="user[password]"\r\n\r\ns3cret\r\n--', 'name="user[password]"\r\n\r\n{{hidden}}\r\n--'],
  [`${new URLSearchParams({ password: secret, next: "1" })}`, "password={{code}}&next=1"],
])("a password is masked in %j", (body, shown) => {
  expect(bodyOf(body)).toBe(shown);
});

test("a body without a secret stays as it was sent", () => {
  const body = `q=a%20b+c&data=${base64("nothing to hide")}&x=\\u00e9&amp;%2…`;
  expect(bodyOf(body)).toBe(body);
});

test("a secret is masked in a URL and in a confirm's message", () => {
  const write = { kind: "confirm", url: `${url}?c=${encodeURIComponent(secret)}`, message: secret };
  expect(redactWrite(write, secrets)).toMatchObject({
    url: `${url}?c={{code}}`,
    message: "{{code}}",
  });
});

test("the keys of a sign-in are masked, and its settings are not", () => {
  const localStorage = [
    { name: "user", value: '{"theme":"dark","token":"abcdefgh.ijklmnop.qrs"}' },
  ];
  const signIn = { cookies: [{ value: "0123456789abcdef=" }], origins: [{ localStorage }] };
  expect(bodyOf("csrf=0123456789abcdef%3D&t=abcdefgh.ijklmnop.qrs&theme=dark", signIn)).toBe(
    "csrf={{sign-in}}&t={{sign-in}}&theme=dark",
  );
});

test("a write that has only a part of the secret being typed shows only its path", () => {
  const write = (url, body) => ({ kind: "request", method: "POST", url, body });
  expect(withoutHalfTyped(write("/find?q=hun", "hun"), "{{key}}")).toEqual(
    write("/find?{{hidden}}", "{{hidden}}"),
  );
  expect(withoutHalfTyped(write("/find", "q={{key}}"), "{{key}}").body).toBe("q={{key}}");
  expect(withoutHalfTyped(write("/find", "hun"), "hunter").body).toBe("hun");
});
