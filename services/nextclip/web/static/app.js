// Starts the page, and shows the view that the address names.

import { connection, get, insist } from "./lib/api.js";
import { fill, notice } from "./lib/dom.js";
import { outbox } from "./lib/outbox.js";
import { project } from "./lib/project.js";
import { showHeader } from "./views/header.js";
import { clipView } from "./views/clip.js";
import { findsView } from "./views/finds.js";
import { labelView } from "./views/label.js";
import { progressView } from "./views/progress.js";
import { reviewView } from "./views/review.js";
import { signIn } from "./views/sign_in.js";
import { startView } from "./views/start.js";
import { trackView } from "./views/track.js";

/** Each is called with the element to fill, the address's query, and a signal that aborts when it is left. */
const VIEWS = {
  start: startView,
  label: labelView,
  clip: clipView,
  track: trackView,
  review: reviewView,
  finds: findsView,
  progress: progressView,
};
const main = document.getElementById("view");
let visit = new AbortController();

async function route() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const [asked, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(VIEWS, asked) ? asked : "start";
  const root = document.createElement("div");
  root.className = `view ${name}-view`;
  fill(main, root);
  document.activeElement?.blur();
  showHeader(name, signal);
  try {
    await VIEWS[name](root, Object.fromEntries(new URLSearchParams(query)), signal);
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
