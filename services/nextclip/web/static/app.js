// Starts the page, and shows the view that the address names.

import { connection, get, insist, post } from "./lib/api.js";
import { dropFocus, fill, h, notice } from "./lib/dom.js";
import { appeared } from "./lib/glance.js";
import { undoLast } from "./lib/history.js";
import { listen } from "./lib/keys.js";
import { placeOf } from "./lib/navigation.js";
import { outbox } from "./lib/outbox.js";
import { project } from "./lib/project.js";
import "./lib/writes.js";
import { showAlerts } from "./views/alerts.js";
import { showHeader } from "./views/header.js";
import { VIEWS } from "./views/index.js";
import { signIn } from "./views/sign_in.js";

const ABANDONED = 10_000; // milliseconds after which a write is taken to be that of a closed tab

const main = document.getElementById("view");
const signedIn = new AbortController();
let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const address = new URL(location.hash.slice(1), "view:/");
  const query = Object.fromEntries(address.searchParams);
  const name = Object.hasOwn(VIEWS, address.pathname.slice(1)) ? address.pathname.slice(1) : "start";
  const root = h(`.view.${name}-view`);
  fill(main, root);
  dropFocus();
  appeared();
  showHeader(placeOf(name, query), signOut, signal);
  try {
    await VIEWS[name](root, query, signal);
  } catch (error) {
    fill(root, notice("This cannot be shown", error.message, h("button", { onclick: route }, "Try again")));
    if (error.status === undefined) throw error;
  }
}

function leave() {
  visit.abort();
  signedIn.abort();
}

/** The view is left first, so that it gives its clips back while it still may. */
async function signOut() {
  leave();
  await post("sign-out").finally(() => location.reload());
}

connection.onSignedOut = (reason) => {
  connection.onSignedOut = null;
  leave();
  signIn(main, reason);
};

try {
  project.session = await insist(() => get("session"), signedIn.signal);
  connection.projectKey = project.session.key;
  await insist(() => project.refresh(), signedIn.signal);
  showAlerts(signedIn.signal);
  outbox.resume();
  setInterval(() => outbox.resume(ABANDONED), ABANDONED);
  listen(() => ({ U: undoLast }), signedIn.signal);
  addEventListener("hashchange", route, { signal: signedIn.signal });
  route();
  project.watch();
} catch (error) {
  if (error.status !== 401) signIn(main, error.message);
}
