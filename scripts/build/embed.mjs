// Puts the bridge into main.js line for line, past the minifier, in a function that a phone never calls.
import { inAscii } from "./bundle.mjs";

export const linkBridge = {
  name: "link-bridge",
  setup(bundler) {
    bundler.onResolve({ filter: /^embedded:bridge$/ }, () => ({ path: "bridge", namespace: "embedded" }));
    bundler.onLoad({ filter: /./, namespace: "embedded" }, () => ({ contents: "export default embeddedBridge();" }));
  },
};

/** The function that `linkBridge` calls. */
export function bridgeSource({ release, build, files }) {
  return [
    "// The files that the set-up screen writes to the agent's folder, as they are written.",
    "function embeddedBridge() {",
    `return { release: "${release}", build: "${build}", files: {`,
    ...Object.entries(files).map(([name, text]) => `"${name}": \`${escaped(text)}\`,`),
    "} };",
    "}",
    "",
  ].join("\n");
}

function escaped(text) {
  return inAscii(text.replace(/[\\`]|\$\{/g, "\\$&").replaceAll("\r", "\\r"));
}
