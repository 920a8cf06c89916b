// The tracks so far, and the pool, in which to start another.

import { get, insist, newId } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { frameSpan, when } from "../lib/format.js";
import { listen } from "../lib/keys.js";
import { outbox } from "../lib/outbox.js";
import { link } from "../lib/project.js";
import { Grid } from "./grid.js";
import { clipTile } from "./preview.js";

export async function trackList(root, signal) {
  const [rows, more] = [h("tbody"), h(".foot")];
  const headings = ["Video", "Object", "Frames", "Boxes", "By", "When", ""];
  const list = h(
    ".track-table",
    { hidden: true },
    h(
      "table.list",
      h(
        "thead",
        h(
          "tr",
          headings.map((text) => h("th", text)),
        ),
      ),
      rows,
    ),
    more,
  );
  const grid = new Grid(
    (clip) => clipTile(clip, { href: link("track", { video: clip.video_id, frame: clip.start_frame }) }),
    signal,
  );
  const search = h("input", {
    type: "search",
    "aria-label": "Filter by name",
    placeholder: "Filter by name",
    oninput: showClips,
  });

  function showClips() {
    return insist(
      () => grid.load((offset, limit) => get("clips", { name: search.value.trim(), offset, limit })),
      signal,
    );
  }

  function row(track) {
    async function withdraw() {
      if (!confirm(`Withdraw this track in ${track.video}?`)) return;
      const body = { track: track.id, request_id: newId() };
      if (await outbox.send("track/withdraw", body, `Withdrawing a track in ${track.video}`))
        element.remove();
      list.hidden = !rows.children.length;
    }
    const cells = [
      track.video,
      track.label,
      frameSpan(track),
      track.key_frames.length,
      track.annotator,
      when(track.create_time),
    ];
    const open = h("a.button.small", { href: link("track", { track: track.id }) }, "Open");
    const element = h(
      "tr",
      cells.map((text) => h("td", text)),
      h("td.actions", open, h("button.small", { onclick: withdraw }, "Withdraw")),
    );
    return element;
  }

  async function showTracks(page_token) {
    const { tracks, next_page_token } = await insist(() => get("tracks", { page_token }), signal);
    rows.append(...tracks.filter(({ withdrawn }) => !withdrawn).map(row));
    fill(
      more,
      next_page_token !== "" && h("button", { onclick: () => showTracks(next_page_token) }, "Show more"),
    );
    list.hidden = !rows.children.length && !next_page_token;
  }

  root.classList.add("start-view");
  const advice = h(
    "span.quiet.grow",
    "Box an object once; the tracker asks for the few other frames that it needs.",
  );
  fill(root, list, h(".row.bar", h("h2", "Choose a clip"), advice, search), grid.element);
  listen(
    () => ({ ArrowDown: () => grid.focus(0), ArrowRight: () => grid.focus(0), "/": () => search.focus() }),
    signal,
  );
  await Promise.all([showClips(), outbox.settled().then(() => showTracks(""))]);
}
