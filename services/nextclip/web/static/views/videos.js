// The project's videos: which are there, which have lost their files, and removing or erasing them.

import { call, insist } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { chooser, fill, h, notice, toast } from "../lib/dom.js";
import { counted, duration } from "../lib/format.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { link, project, remember } from "../lib/project.js";
import { write } from "../lib/writes.js";

const PAGE = 100;
const NAMES_SHOWN = 6;
const STATES = {
  ready: ["Ready", ""],
  indexing: ["Being indexed", ""],
  missing: ["File is gone", "It is not handed out. Add it again from where it is now."],
  replaced: ["Earlier content", "Its file has changed. It keeps the labels that were not carried over."],
  removed: ["Removed", "Adding its file again brings it back with its labels."],
};

const isCurrent = ({ state, answers, tracks }) =>
  state !== "removed" && (state !== "replaced" || answers + tracks > 0);

async function everyVideo(signal) {
  const videos = [];
  let page_token = "";
  do {
    const page = await insist(() => call("ListVideos", { removed: true, page_size: 1000, page_token }), signal);
    videos.push(...page.videos);
    page_token = page.next_page_token;
  } while (page_token);
  const order = new Intl.Collator(undefined, { numeric: true });
  return videos.sort((a, b) => order.compare(a.name, b.name));
}

export async function videosView(root, query, signal) {
  const filter = { name: "", state: "", ...query };
  const mayChange = project.session.role !== "annotator";
  const [rows, count, warning, foot] = [h("tbody"), h("span.quiet.grow"), h("div"), h(".foot")];
  const ticked = new Set();
  let [videos, limit] = [await everyVideo(signal), PAGE];

  const matching = () =>
    videos.filter(
      (video) =>
        (filter.state ? video.state === filter.state : isCurrent(video)) &&
        [video.name, ...video.other_names].some((name) => name.toLowerCase().includes(filter.name.toLowerCase())),
    );
  // Only what the filter shows is acted on, whatever was ticked before.
  const chosen = () => matching().filter((video) => ticked.has(video.id));

  const remove = h("button", { onclick: () => removeVideos(chosen(), false) }, "Remove…");
  const erase = h("button.erase", { onclick: () => removeVideos(chosen(), true) }, "Erase…");
  const all = h("input", { type: "checkbox", "aria-label": "Every video that matches", onchange: tickAll });

  function tickAll() {
    for (const { id } of matching()) ticked[all.checked ? "add" : "delete"](id);
    draw();
  }

  function showTicks() {
    const [shown, some] = [matching(), chosen()];
    const seconds = shown.reduce((sum, video) => sum + video.seconds, 0);
    const ticks = some.length ? `; ${some.length} ticked` : "";
    fill(count, `${counted(shown.length, "video")}, ${duration(seconds)}${ticks}`);
    remove.disabled = !some.some((video) => video.state !== "removed");
    erase.disabled = !some.length;
    all.checked = some.length > 0 && some.length === shown.length;
  }

  function tick(video) {
    const onchange = (event) => {
      ticked[event.target.checked ? "add" : "delete"](video.id);
      showTicks();
    };
    return h("input", { type: "checkbox", "aria-label": video.name, checked: ticked.has(video.id), onchange });
  }

  function draw() {
    const shown = matching();
    fill(
      rows,
      shown.slice(0, limit).map((video) => row(video, mayChange && tick(video))),
    );
    const gone = videos.filter((video) => video.state === "missing").length;
    const advice = `Not handed out, as the file has moved or changed: ${counted(gone, "video")}.`;
    fill(warning, gone > 0 && h("p.videos-gone", `${advice} Add a file again from where it is now.`));
    const more = () => {
      limit += PAGE;
      draw();
    };
    table.hidden = !shown.length;
    fill(
      foot,
      shown.length > limit && h("button", { onclick: more }, "Show more"),
      !shown.length && notice(videos.length ? "No video matches" : "There are no videos yet"),
    );
    showTicks();
  }

  const set = (field) => (value) => {
    filter[field] = value;
    limit = PAGE;
    remember("videos", filter);
    draw();
  };

  async function reload() {
    await outbox.settled();
    videos = await everyVideo(signal);
    draw();
  }

  const headings = ["Video", "State", "Length", "Picture", "Answers", "Tracks"].map((text) => h("th", text));
  const table = h("table.list.videos", h("thead", h("tr", mayChange && h("th.tick", all), headings)), rows);
  const states = [["", "In the project"], ...Object.entries(STATES).map(([state, [text]]) => [state, text])];
  const search = h("input", {
    type: "search",
    placeholder: "Filter by video name",
    "aria-label": "Filter by video name",
    value: filter.name,
    oninput: () => set("name")(search.value),
  });
  const controls = [search, chooser("State", states, filter.state, set("state")), count];
  root.classList.add("padded");
  fill(root, h(".row.wrap.bar", tabs("videos"), controls, mayChange && [remove, erase]), warning, table, foot);
  draw();
  outbox.addEventListener("change", reload, { signal });
}

function row(video, tick) {
  const [state, meaning] = STATES[video.state];
  const title = [video.path || video.name, ...video.other_names].join("\n");
  const href = link("clip", { video: video.id, frame: 0, back: "videos" });
  return h(
    ["removed", "replaced"].includes(video.state) ? "tr.past" : "tr",
    tick && h("td.tick", tick),
    h("td.name", { title }, video.state === "ready" ? h("a", { href }, video.name) : video.name),
    h(`td.${video.state}`, { title: meaning }, state),
    h("td", { title: counted(video.frames, "frame") }, duration(video.seconds)),
    h("td", `${video.width}×${video.height}`),
    [video.answers, video.tracks].map((number) => h("td", number.toLocaleString("en"))),
  );
}

/** Asks first, with what the server says would go: erasing also takes a file's earlier contents. */
async function removeVideos(videos, erase) {
  const request = { videos: videos.map((video) => video.id), erase };
  let plan;
  try {
    plan = await call("RemoveVideos", { ...request, validate_only: true });
  } catch (error) {
    return toast(error.message);
  }
  if (!(await confirmed(plan, erase))) return;
  const what = `${erase ? "Erased" : "Removed"} ${counted(plan.videos.length, "video")}`;
  const removal = await write("RemoveVideos", request, { what });
  if (removal?.notes.length) toast(`${what}. ${removal.notes.join(" ")}`);
}

function confirmed({ videos, answers, tracks }, erase) {
  const labels = `${counted(answers, "answer")} and ${counted(tracks, "track")}`;
  const title = `${erase ? "Erase" : "Remove"} ${counted(videos.length, "video")}`;
  const effect = erase
    ? `This deletes ${labels} for good, with the history, the project's copies and any tasks on linked platforms.`
    : `This sets aside ${labels}: they neither train nor export until the file is added again.`;
  const others = videos.length - NAMES_SHOWN;
  const names = videos.slice(0, NAMES_SHOWN).map((name) => h("li", name));
  const list = h("ul.videos-named", names, others > 0 && h("li", `and ${others} more`));
  // Enter must not erase, so that takes a tick as well.
  const sure = erase && h("label.videos-sure", h("input", { type: "checkbox", required: true }), "This cannot be undone");
  return ask(`${title}?`, [list, h("p", effect, " The original files are not touched."), sure], [title]);
}
