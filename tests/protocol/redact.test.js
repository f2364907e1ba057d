import { expect, it } from "vitest";
import { redact } from "../../hook-bridge/protocol/redact";

const SECRET = "a1B2c3D4e5F6g7H8i9J0kLmN";

it.each([
  `git+https://ci:${SECRET}@host/x.git`,
  `https://${SECRET}@host/x.git`,
  `postgres://shop:p@ss${SECRET}@db:5432/shop`,
  `https://host/x.tgz?a=1&access_token=${SECRET}&b=2`,
  `DB_PASSWORD=${SECRET} npm test`,
  `{ "apiKey": "${SECRET}" }`,
  `password: ${SECRET}`,
  `psql --password ${SECRET}`,
  `curl -H "Authorization: Basic ${SECRET}"`,
  `sent Bearer ${SECRET}`,
  ...["ghp_", "github_pat_", "glpat-", "npm_", "xoxb-", "sk-ant-", "sk_live_"].map((start) => `got ${start}${SECRET}`),
  `-----BEGIN RSA PRIVATE KEY-----\n${SECRET}\n-----END RSA PRIVATE KEY-----`,
])("takes the secret out of %j, once and for all", (text) => {
  expect(redact(text)).not.toContain(SECRET);
  expect(redact(text)).toContain("***");
  expect(redact(redact(text))).toBe(redact(text));
});

it.each([
  "git+ssh://git@host/x.git@v1",
  "https://host/@scope/name and me@example.com",
  "token: rejects an expired one",
  "TOKEN=$CI_TOKEN npm test",
  "Add the --token flag",
  "Validate the password: length",
  "assert token == other",
  "npm_config_something_rather_long and task-sk-list-of-many-words-in-a-row",
  "Bearer authentication",
])("leaves %j alone", (text) => expect(redact(text)).toBe(text));
