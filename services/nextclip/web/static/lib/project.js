// The project as last seen, and this annotator's choices in it.

import { get, pause } from "./api.js";
import { h } from "./dom.js";
import { kept, thisTab } from "./storage.js";

const COLOURS = 8;

export const project = Object.assign(new EventTarget(), {
  session: null,
  status: null,
  indexing: null,
  reachable: true,

  annotator: () => kept.get("annotator") ?? "",
  /** The labels that this annotator is asked about. */
  chosen() {
    return kept.get("labels") ?? this.status.labels.slice(0, 1).map(({ label }) => label);
  },
  choose(labels) {
    kept.set("labels", labels);
    kept.set("named", [...new Set([...(kept.get("named") ?? []), ...labels])]);
  },
  /** Those in use, and those that are only named so far. */
  labels() {
    return [...new Set([...(kept.get("named") ?? []), ...this.status.labels.map(({ label }) => label)])];
  },
  statusOf(label) {
    return this.status.labels.find((status) => status.label === label);
  },

  async refresh() {
    const before = JSON.stringify([this.status, this.indexing, this.reachable]);
    try {
      Object.assign(this, await get("status"), { reachable: true });
    } catch (error) {
      if (!this.status) throw error;
      this.reachable = false;
    }
    if (before !== JSON.stringify([this.status, this.indexing, this.reachable])) {
      this.dispatchEvent(new Event("change"));
    }
  },

  /** Polls, and never keeps the server busy for more than a twentieth of the time. */
  async watch() {
    for (let cost = 0; ;) {
      await pause(
        Math.max(this.indexing.progress || !this.reachable ? 700 : 3000, Math.min(20 * cost, 15_000)),
      );
      const started = performance.now();
      if (!document.hidden) await this.refresh();
      cost = performance.now() - started;
    }
  },
});

export const colourOf = (label) => ({
  "--colour": `var(--label-${Math.max(project.labels().indexOf(label), 0) % COLOURS})`,
});
export const labelTag = (label) => h("span.tag", { style: colourOf(label), title: label }, label);
export const link = (view, query = {}) => `#${view}?${new URLSearchParams(query)}`.replace(/\?$/, "");

/** Puts a view's choices in the address, so that a reload or a way back finds them. */
export function remember(view, query) {
  history.replaceState(
    null,
    "",
    link(
      view,
      Object.entries(query).filter(([, value]) => value !== ""),
    ),
  );
  thisTab.set(`address/${view}`, location.hash);
}
