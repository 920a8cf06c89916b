// The project as last seen, and this annotator's choices in it.

import { call, pause } from "./api.js";
import { h } from "./dom.js";
import { choices, kept, thisTab } from "./storage.js";

const COLOURS = 8;

const folded = (label) => label.normalize("NFKC").toLowerCase();

/** Tells of each "change". */
class Project extends EventTarget {
  session = null;
  status = null;
  indexing = null;
  reachable = true;
  #asked = 0;
  #wake = null;

  annotator = () => choices.get("annotator") ?? this.session.name ?? "";
  statusOf = (label) => this.status.labels.find((status) => status.label === label);

  /** Those in use, and those that are only named so far, in this browser. */
  labels() {
    return [...this.status.labels.map(({ label }) => label), ...(kept.get("named") ?? [])];
  }

  /** `Fall` is the label `fall`, if there is one. */
  spelling(typed) {
    return this.labels().find((label) => folded(label) === folded(typed)) ?? typed;
  }

  /** The labels that this annotator is asked about. One that was renamed or deleted is no longer among them. */
  chosen() {
    const known = this.labels();
    const chosen = choices.get("labels")?.map((label) => this.spelling(label)) ?? known.slice(0, 1);
    return chosen.filter((label) => known.includes(label));
  }

  /** A name that no answer uses is forgotten once it is switched off. */
  choose(labels) {
    const dropped = this.chosen().filter((label) => !labels.includes(label));
    choices.set("labels", labels);
    this.#name([...this.labels(), ...labels].filter((label) => !dropped.includes(label)));
  }

  async refresh() {
    const state = () => JSON.stringify([this.status, this.indexing, this.reachable]);
    const mine = ++this.#asked;
    const news = await Promise.all([call("GetStatus"), call("GetIndexing")]).then(
      ([status, indexing]) => ({ status, indexing }),
      (error) => (this.status ? null : Promise.reject(error)),
    );
    if (mine !== this.#asked && news?.status.version < this.status?.version) return;
    const before = state();
    Object.assign(this, news, { reachable: news !== null });
    this.#name(kept.get("named") ?? []);
    if (before !== state()) this.dispatchEvent(new Event("change"));
  }

  /** As soon as `watch` allows. */
  refreshSoon() {
    this.#wake?.();
  }

  /** Polls, and never keeps the server busy for more than a twentieth of the time. */
  async watch() {
    for (let cost = 0; ;) {
      const woken = new Promise((resolve) => (this.#wake = resolve));
      const usual = pause(!this.indexing.selectable || !this.reachable ? 700 : 3000);
      await Promise.all([pause(Math.min(20 * cost, 15_000)), Promise.race([usual, woken])]);
      const started = performance.now();
      if (!document.hidden) await this.refresh();
      cost = performance.now() - started;
    }
  }

  #name(labels) {
    const inUse = this.status.labels.map(({ label }) => folded(label));
    kept.set(
      "named",
      [...new Set(labels)].filter((label) => !inUse.includes(folded(label))),
    );
  }
}

export const project = new Project();

/** A label keeps its colour for as long as the tab lives, whatever labels come and go. */
export function colourOf(label) {
  for (const name of [...project.labels(), label]) if (!coloured.has(name)) coloured.set(name, coloured.size);
  return { "--colour": `var(--label-${coloured.get(label) % COLOURS})` };
}
const coloured = new Map();

export const labelTag = (label) => h("span.tag", { style: colourOf(label), title: label }, label);

/** The address of a view. What is empty is left out of the query. */
export function link(view, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== "" && value != null);
  return `#${view}?${new URLSearchParams(given)}`.replace(/\?$/, "");
}

/** Opens the address afresh, even if it is the present one. */
export function go(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/** Puts a view's choices in the address, so that a reload or a way back finds them. */
export function remember(view, query) {
  history.replaceState(null, "", link(view, query));
  thisTab.set(`address/${view}`, location.hash);
}

/** The view, with the choices that were last made in it. */
export const lastAddress = (view) => thisTab.get(`address/${view}`) ?? link(view);
