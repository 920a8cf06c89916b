// One recording's events and scores on a timeline that zooms, and plays from any point.

import { call, insist } from "../lib/api.js";
import { chooser, fill, h, notice, waiting } from "../lib/dom.js";
import { counted, percent } from "../lib/format.js";
import { keyButton, listen } from "../lib/keys.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { colourOf, link, project } from "../lib/project.js";
import { spanLink } from "./clip.js";
import { choices, nothingYet, whole } from "./figures.js";
import { recordingPlayer } from "./recording_player.js";
import { recordingTimeline, timeOf } from "./recording_timeline.js";

const MOST_ROWS = 500;

async function everyPage(method, request, field, signal) {
  const items = [];
  for (let page_token = ""; ;) {
    const page = await insist(() => call(method, { ...request, page_size: 1000, page_token }), signal);
    items.push(...page[field]);
    if (!(page_token = page.next_page_token)) return items;
  }
}

export async function eventsView(root, query, signal) {
  root.classList.add("padded");
  await outbox.settled();
  await project.refresh();
  const bar = h(".row.wrap.bar", tabs("events"));
  if (!project.status.labels.length) return fill(root, bar, nothingYet());
  const { request, controls } = choices("events", query);
  const { label } = request;
  bar.append(...controls);
  fill(root, bar, waiting("Listing the events…"));
  const [{ events, threshold }, videos, watched] = await Promise.all([
    insist(() => call("ListEvents", request), signal),
    everyPage("ListVideos", {}, "videos", signal),
    everyPage("ListWatched", { label }, "watched", signal),
  ]);
  videos.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const named = (wanted) => videos.find(({ name, id }) => wanted === name || wanted === id);
  const video = named(query.video) ?? named(events[0]?.video) ?? videos[0];
  if (!video) return fill(root, bar, notice("The project has no videos"));

  const byVideo = Map.groupBy(events, ({ video_id }) => video_id);
  const options = videos.map(({ id, name }) => [name, `${name} (${byVideo.get(id)?.length ?? 0})`]);
  const choose = (name) => (location.hash = link("events", { ...query, label, video: name }));
  bar.append(
    chooser("Recording", options, video.name, choose),
    h("span.quiet", `${counted(events.length, "event")} in all`),
  );
  const marks = {
    events: byVideo.get(video.id) ?? [],
    watched: watched.filter((stretch) => stretch.video === video.name),
    threshold,
  };
  fill(root, bar, recording(video, label, marks, signal));
}

function recording(video, label, marks, signal) {
  const { events } = marks;
  const rows = events.slice(0, MOST_ROWS).map(row);
  const player = recordingPlayer(video, events, onFrame, signal);
  const timeline = recordingTimeline(video, label, marks, player.play, signal);
  const edit = h("a.button", "Label here");
  let frame = 0;

  function onFrame(shown) {
    frame = shown;
    timeline.showFrame(shown);
    edit.href = link("clip", { video: video.id, frame, label, back: "events" });
    rows.forEach((line, at) =>
      line.classList.toggle("playing", events[at].start_frame <= frame && frame < events[at].end_frame),
    );
  }

  function row(event) {
    const remarks = ["completed", "cut", "conflict"].filter((name) => event[name]);
    const byPerson = event.source === "person";
    const place = { label, back: "events" };
    const open = byPerson
      ? link("clip", { video: video.id, frame: event.start_frame, ...place })
      : spanLink(video.id, event, place);
    const onclick = () => player.play(event.start_frame);
    return h(
      "tr",
      h("td", h("button.small.plain", { onclick, title: "Play" }, `▶ ${timeOf(event.start_seconds, 1)}`)),
      h("td.quiet", event.clock_time?.slice(0, 19).replace("T", " ")),
      h("td", `${(event.end_seconds - event.start_seconds).toFixed(1)} s`),
      h("td", [byPerson ? "person" : `detector, ${percent(event.score)}`, ...remarks].join(", ")),
      h("td", h("a", { href: open }, byPerson ? "Open" : "Check")),
    );
  }

  const jump = (event) => event && player.play(event.start_frame);
  const keys = {
    Space: player.toggle,
    N: () => jump(events.find(({ start_frame }) => start_frame > frame)),
    P: () => jump(events.findLast(({ end_frame }) => end_frame <= frame)),
    "+": () => timeline.zoom(0.5),
    "-": () => timeline.zoom(2),
  };
  listen(() => keys, signal);
  player.show(events[0]?.start_frame ?? 0);
  const more = events.length > MOST_ROWS && h("p.quiet", `The timeline has all ${whole(events.length)}.`);
  return h(
    ".recording",
    { style: colourOf(label) },
    player.element,
    h(
      ".event-list",
      events.length ? h("table.list", h("tbody", rows)) : h("p.quiet", "No events here."),
      more,
    ),
    h(
      ".row.wrap",
      keyButton("", "Previous", "P", keys.P),
      keyButton("", "Next", "N", keys.N),
      keyButton("", "Zoom in", "+", keys["+"]),
      keyButton("", "Zoom out", "-", keys["-"]),
      h(
        "span.quiet.grow",
        "Click to play from there, scroll to zoom, drag to move. Solid: a person's. Grey: watched.",
      ),
      edit,
    ),
    timeline.element,
  );
}
