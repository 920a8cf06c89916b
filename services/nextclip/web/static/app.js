// Starts the page, and shows the view that the address names.

import { connection, get, insist } from "./lib/api.js";
import { fill, notice } from "./lib/dom.js";
import { loadView, sectionOf } from "./lib/navigation.js";
import { outbox } from "./lib/outbox.js";
import { project } from "./lib/project.js";
import { showHeader } from "./views/header.js";
import { signIn } from "./views/sign_in.js";

const main = document.getElementById("view");
let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [asked, query] = location.hash.slice(1).split("?");
  const name = sectionOf(asked) ? asked : "start";
  const root = document.createElement("div");
  root.className = `view ${name}-view`;
  fill(main, root);
  document.activeElement?.blur();
  showHeader(name, signal);
  try {
    const view = await loadView(name);
    if (!signal.aborted) await view(root, Object.fromEntries(new URLSearchParams(query)), signal);
  } catch (error) {
    fill(root, notice("This cannot be shown", error.message));
    if (error.status === undefined) throw error;
  }
}

connection.onSignedOut = () => {
  connection.onSignedOut = () => {};
  visit.abort();
  removeEventListener("hashchange", route);
  signIn(main);
};

try {
  project.session = await insist(() => get("session"), visit.signal);
  connection.projectKey = project.session.key;
  await insist(() => project.refresh(), visit.signal);
  outbox.resume();
  addEventListener("hashchange", route);
  route();
  project.watch();
} catch (error) {
  if (error.status !== 401) signIn(main, error.message);
}
