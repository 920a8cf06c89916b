// The tracks so far, and the pool, in which to start another.

import { call, insist } from "../lib/api.js";
import { fill, filterField, h, toast, videoName } from "../lib/dom.js";
import { frameSpan, when } from "../lib/format.js";
import { onUndo } from "../lib/history.js";
import { listen } from "../lib/keys.js";
import { outbox } from "../lib/outbox.js";
import { link, remember } from "../lib/project.js";
import { portrait, trackName } from "../editor/track_state.js";
import { restore, withdraw } from "../editor/track_writes.js";
import { Grid } from "./grid.js";
import { clipTile } from "./preview.js";

const HEADINGS = ["Track", "Video", "Frames", "Key frames", "State", "By", "When", ""];

export async function trackList(root, query, signal) {
  const grid = new Grid(
    (clip) => clipTile(clip, { href: link("track", { video: clip.video_id, frame: clip.start_frame }) }),
    signal,
  );
  const showClips = (name) =>
    insist(() => grid.load((offset, page_size) => call("ListClips", { name, offset, page_size })), signal);
  const search = filterField("Filter videos by name", "", showClips);
  const advice = "Box an object once; the tracker asks for the few other frames that it needs.";
  const table = new TrackTable(Boolean(query.withdrawn), signal);

  root.classList.add("start-view");
  const bar = h(".row.bar", h("h2", "Choose a clip"), h("span.quiet.grow", advice), search);
  fill(root, table.element, bar, grid.element);
  remember("track", query);
  listen(
    () => ({ ArrowDown: () => grid.focus(0), ArrowRight: () => grid.focus(0), "/": () => search.focus() }),
    signal,
  );
  await Promise.all([showClips(""), table.load("")]);
}

/** A row that is withdrawn or restored keeps its place, so that nothing moves under the hand. */
class TrackTable {
  #rows = new Map();
  #body = h("tbody");
  #more = h(".foot");

  constructor(withdrawn, signal) {
    this.withdrawn = withdrawn;
    this.signal = signal;
    const other = h(
      "a",
      { href: link("track", withdrawn ? {} : { withdrawn: 1 }) },
      withdrawn ? "Show the others" : "Show withdrawn",
    );
    const head = h("thead", h("tr", HEADINGS.map((text) => h("th", text))));
    this.table = h(".track-table", { hidden: true }, h("table.list", head, this.#body), this.#more);
    const title = h("h2.grow", withdrawn ? "Withdrawn tracks" : "Tracks");
    this.element = h(".track-list", { hidden: true }, h(".row.bar", title, other), this.table);
    onUndo((step) => this.#rows.has(step.track) && step.frame === undefined && this.#refresh(step.track), signal);
  }

  async load(page_token) {
    await outbox.settled();
    const list = (fields) => insist(() => call("ListTracks", fields), this.signal);
    const { tracks, next_page_token } = await list({ page_token, withdrawn: this.withdrawn });
    for (const info of tracks) this.#rows.set(info.id, this.#body.appendChild(fill(h("tr"), this.#cells(info))));
    const more = h("button", { onclick: () => this.load(next_page_token) }, "Show more");
    fill(this.#more, next_page_token !== "" && more);
    this.table.hidden = !this.#rows.size;
    const anyWithdrawn = async () => (await list({ withdrawn: true, page_size: 1 })).tracks.length > 0;
    this.element.hidden = !(this.#rows.size || this.withdrawn || (await anyWithdrawn()));
  }

  async #refresh(track) {
    await outbox.settled();
    const stored = await insist(() => call("GetTrack", { track }), this.signal);
    fill(this.#rows.get(track), this.#cells(stored.track));
  }

  #cells(info) {
    const toggle = () =>
      (info.withdrawn ? restore(info) : withdraw(info))
        .then(() => this.#refresh(info.id))
        .catch((error) => toast(error.message));
    const cells = [
      h(".row", portrait(info), h("span.cut", trackName(info))),
      videoName(info.video),
      frameSpan(info),
      info.key_frames.length,
      info.withdrawn ? "withdrawn" : info.finished ? "finished" : "open",
      info.annotator,
      when(info.create_time),
    ];
    const open = h("a.button.small", { href: link("track", { track: info.id }) }, "Open");
    const action = h("button.small", { onclick: toggle }, info.withdrawn ? "Restore" : "Withdraw");
    return [...cells.map((content) => h("td", content)), h("td.actions", open, action)];
  }
}
