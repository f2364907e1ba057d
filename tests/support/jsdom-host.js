// The built main.js, unmodified, in jsdom with the real file system.
import * as childProcess from "node:child_process";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { JSDOM, VirtualConsole } from "jsdom";
import { diskOf, mirrorVault, standInScript, vaultContents } from "./stand-in.js";

const CLICKABLE = "button, a, summary, .menu-item, .suggestion-item, .notice";

/** Tries `check` until it returns something true, and gives that. */
export async function until(check, timeout = 20_000) {
  for (const deadline = Date.now() + timeout; ; await sleep(10)) {
    try {
      const result = await check();
      if (!result) throw new Error(`Still not true: ${check}`);
      return result;
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** A window in which Node's globals exist too, as in Electron. `modules` replaces some of Node's own. */
export async function startInJsdom(box, options = {}) {
  const { language = "en", from, storage, env, modules = {}, process: given = process, prepare, connect } = options;
  const errors = [];
  const virtualConsole = new VirtualConsole().on("jsdomError", (error) => errors.push(error));
  virtualConsole.sendTo(console, { omitJSDOMErrors: true });
  const { window } = new JSDOM("", { runScripts: "dangerously", pretendToBeVisual: true, virtualConsole });
  Object.assign(window, { global: window, Buffer, TextDecoder, TextEncoder, setImmediate, structuredClone });
  window.crypto.subtle = crypto.subtle;
  window.Range.prototype.getClientRects = () => [];
  window.Range.prototype.getBoundingClientRect = () => window.document.body.getBoundingClientRect();
  // jsdom lays nothing out, so everything is in sight and nothing scrolls.
  window.Element.prototype.scrollIntoView = () => {};
  window.IntersectionObserver = class {
    constructor(report) {
      this.observe = (target) => report([{ target, isIntersecting: true }]);
    }
    disconnect() {}
  };
  window.eval(standInScript());

  const require = createRequire(import.meta.url);
  const processes = new Map();
  const spawn = (...command) => {
    const child = childProcess.spawn(...command);
    processes.set(child, "running");
    return child.on("close", () => processes.set(child, "ended"));
  };
  const replaced = { child_process: { ...childProcess, spawn }, ...modules };
  const node = {
    require: (name) => replaced[name.replace(/^node:/, "")] ?? require(name),
    process: new Proxy(given, { get: (real, key) => (key === "env" ? { ...box.env, ...env } : real[key]) }),
  };
  prepare?.(window);
  const contents = vaultContents(box.vault, from);
  await window.startObsidian({ ...contents, language, storage, disk: diskOf(box.vault), node, connect });
  return {
    ...{ window, errors },
    /** Each process that the plugin has started to serve it. */
    bridges: () => [...processes.keys()].filter(({ spawnargs }) => spawnargs.at(-1).endsWith("host.cjs")),
    processesEnd: () => until(() => ![...processes.values()].includes("running")),
  };
}

/** Obsidian with the plugin enabled in the sandbox's vault. Call `close` at the end. */
export async function openObsidian(box, options) {
  let started;
  const stopMirror = await mirrorVault(box.vault, (...write) => started?.window.app.outsideWrite(...write));
  started = await startInJsdom(box, options);
  const { window, errors, bridges, processesEnd } = started;
  const { document, app, plugin } = window;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector = "body") => all(selector).reduce((words, { textContent }) => words + textContent, "");
  const topmost = () => all(".menu, .modal").at(-1) ?? document;
  const find = (selector, name, within) =>
    until(() => {
      const scope = within ? document.querySelector(within) : topmost();
      const nameOf = (element) =>
        element.getAttribute("aria-label") ?? (element.closest("label") ?? element).textContent;
      const usable = [...scope.querySelectorAll(selector)].filter(
        (one) => !one.disabled && !one.closest("[hidden], [aria-disabled=true]"),
      );
      const found = usable.find((one) => nameOf(one) === name) ?? usable.find((one) => nameOf(one).includes(name));
      if (!found) throw new Error(`There is no "${name}" among: ${usable.map(nameOf).join(" | ")}`);
      return found;
    });

  return {
    ...{ window, document, app, plugin, all, text, bridges, processesEnd },
    /** Waits until `words` are on screen. */
    shows: (words, selector) =>
      until(() => {
        if (!text(selector).includes(words)) throw new Error(`"${words}" is not in: ${text(selector)}`);
        return true;
      }),
    /** Clicks the control with this label or text, in the dialog or menu if one is open. */
    click: async (name, within) => (await find(CLICKABLE, name, within)).click(),
    async fill(name, value, within) {
      const input = await find("input, textarea, select", name, within);
      input.focus();
      input[typeof value === "boolean" ? "checked" : "value"] = value;
      for (const type of ["input", "change"]) input.dispatchEvent(new window.Event(type, { bubbles: true }));
      return input;
    },
    command: (id) => window.runCommand(id),
    async openNote(path) {
      const leaf = app.workspace.getLeaf("tab");
      await leaf.openFile(await until(() => app.vault.getFileByPath(path)));
      return leaf.view;
    },
    async close() {
      plugin.unload();
      await stopMirror();
      // An action that is under way ends before its window does.
      await sleep(50);
      await processesEnd();
      window.close();
      if (errors.length > 0) throw errors[0];
    },
  };
}
