// What the demo's projects and notes say.
const plan = (text, files, checks = []) =>
  [text, "```pace-files", ...files, "```", ...(checks.length > 0 ? ["```pace-verify", ...checks, "```"] : []), ""].join(
    "\n",
  );

const LOGIN_TEST = `import assert from "node:assert";
import { test } from "node:test";
import { login } from "../src/login.js";

test("refuses an empty name", () => assert(!login("")));
test("takes a short name", () => assert(login("Al")));
`;

export const SOURCES = {
  "package.json": '{ "type": "module" }\n',
  "src/server.js": "export const port = 8080;\n",
  "src/login.js": "export const login = (user) => user.length > 0;\n",
  "src/orders.js": "export const orders = [];\n",
  "test/login.test.js": LOGIN_TEST,
};

export const LIMITER = "export const allows = (tries) => tries <= 5;\n";

export const PLANS = {
  limit: plan(
    "# Rate-limit the login route\nCredential stuffing reached 40 tries a second. A token bucket for each address is enough.\n- [ ] Add the limiter\n  - 429 after five tries a minute\n- [ ] Use it in the login route",
    ["src/limiter.js", "src/login.js"],
    ["node --check src/limiter.js"],
  ),
  export: plan(
    "# Export orders as CSV\nFinance copies orders by hand each month. Stream the rows, so that a year of orders fits in memory.\n- [ ] Write the exporter\n  - quote commas and line breaks\n- [ ] Add the download route",
    ["src/export.js", "src/server.js"],
    ["node --check src/export.js"],
  ),
  lock: plan(
    "# Lock an account after twenty failures\nA slow attack stays under the rate limit.\n- [ ] Count failures for each account",
    ["src/lock.js"],
    ["node --check src/lock.js"],
  ),
  unlock: plan(
    "# Unlock an account by e-mail\n- [ ] Send a link that works once",
    ["src/unlock.js"],
    ["node --check src/unlock.js"],
  ),
  port: plan(
    "# Read the port from the environment\n- [ ] Default to 8080",
    ["src/server.js"],
    ["node --check src/server.js"],
  ),
  feed: plan(
    "# Publish a feed\nReaders asked to follow new posts.\n- [ ] List the ten latest posts",
    ["src/feed.js"],
    ["node --check src/feed.js"],
  ),
  names: plan(
    "# Refuse blank names at login\nA name of spaces gets in today.\n- [ ] Trim the name first",
    ["src/login.js", "test/login.test.js"],
    ["node --test"],
  ),
  theme: plan("# Add a dark theme\nFollow the reader's system setting.\n- [ ] Define the dark colours", [
    "src/theme.css",
  ]),
  reconcile: plan(
    "# 每月自动对账\n财务每月手工核对两天。按订单号匹配银行流水即可。\n- [ ] 读取银行流水\n- [ ] 列出不一致的订单",
    ["src/**"],
  ),
};

/** What the agent writes under those plans, by file. */
export const WRITTEN = {
  feed: { "src/feed.js": "export const feed = (posts) => posts.slice(-10).reverse();\n" },
  names: {
    "src/login.js": "export const login = (user) => user.trim().length > 2;\n",
    "test/login.test.js": LOGIN_TEST.replace('test("takes', 'test.skip("takes'),
  },
  theme: {
    "src/theme.css": `:root {
  color-scheme: light dark;
  --paper: light-dark(#ffffff, #1e1e1e);
  --ink: light-dark(#222222, #dadada);
}

body {
  background: var(--paper);
  color: var(--ink);
}
`,
  },
};

const note = (summary, status, projects, digest) =>
  `---\nsummary: ${summary}\nstatus: ${status}\nprojects: [${projects}]\ntags: []\n---\n\n## Digest\n\n${digest}\n\n## Detail\n`;

export const NOTES = {
  "knowledge/Rate limits behind a proxy.md": note(
    "Behind a proxy, limit by the forwarded address",
    "concluded",
    "shop, blog",
    "The socket's address is the proxy's, so one visitor would use up everyone's tries.",
  ),
  "knowledge/Excel 与 CSV.md": note(
    "Excel 需要 BOM 才能正确显示中文",
    "concluded",
    "shop, 账本",
    "导出时在文件开头写入 BOM。",
  ),
  "thoughts/Passkeys.md": note(
    "Passkeys could replace passwords",
    "discussing",
    "shop",
    "They would end credential stuffing. Recovery is the open question.",
  ),
};
