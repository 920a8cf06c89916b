// Indexing, naming labels, and the pool, in which to find a first example.

import { call, insist } from "../lib/api.js";
import { fill, filterField, h, toast } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { kbd, listen } from "../lib/keys.js";
import { colourOf, link, project, remember } from "../lib/project.js";
import { thisTab } from "../lib/storage.js";
import { Grid } from "./grid.js";
import { poolState } from "./pool_state.js";
import { clipTile } from "./preview.js";
import { unsavedWork } from "./unsaved.js";

export async function startView(root, query, signal) {
  const [chips, next, count] = [h(".row.wrap.chips"), h("section.card.step"), h("h2")];
  const name = h("input.grow", {
    "aria-label": "New label",
    placeholder: "An action, such as dunk",
    maxlength: 200,
  });
  const search = filterField("Filter by video name", query.name, (text) => {
    remember("start", { name: text });
    load();
  });
  const empty = h("p.quiet.empty");
  const grid = new Grid((clip) => tile(clip, name), signal);
  let loaded;

  function choose(labels) {
    project.choose(labels);
    showLabels();
    grid.redraw();
  }

  function onsubmit(event) {
    event.preventDefault();
    const typed = name.value.trim().replace(/\s+/g, " ");
    const label = project.spelling(typed);
    if (label) choose([...new Set([...project.chosen(), label])]);
    name.value = "";
  }

  function chip(label) {
    const chosen = project.chosen().includes(label);
    const others = project.chosen().filter((other) => other !== label);
    const index = project.labels().indexOf(label);
    function onclick() {
      choose(chosen ? others : [...others, label]);
      chips.children[index]?.focus();
    }
    return h(
      "button.chip",
      { type: "button", style: colourOf(label), "aria-pressed": String(chosen), onclick },
      h("span.cut", label),
    );
  }

  function showLabels() {
    fill(chips, project.labels().map(chip));
    const chosen = project.chosen();
    const lacking = chosen.filter((label) => !project.statusOf(label)?.actions);
    const ready = chosen.length > 0 && !lacking.length;
    const advice = ready
      ? "nextclip picks the clips that teach the detector most."
      : chosen.length
        ? `Open a clip below that shows ${lacking.join(" or ")}, and mark it. Or look for one.`
        : "Then mark a first example in one of the clips below.";
    const byWords = h("a.button", { href: link("search", { text: lacking[0] }) }, "Search by words");
    const go = h(
      ready ? "a.button.primary" : "a.button",
      { href: link("label") },
      ready ? "Start labelling" : "Choose clips for me",
    );
    fill(
      next,
      heading(3, ready ? "Label" : "Mark a first example"),
      h("p.quiet", advice),
      chosen.length > 0 && h(".row.wrap", go, !ready && project.status.model !== "none" && byWords),
    );
  }

  async function load() {
    const asked = query.like ? { like: query.like } : { name: search.value.trim() };
    try {
      const total = await insist(
        () => grid.load((offset, page_size) => call("ListClips", { ...asked, offset, page_size })),
        signal,
      );
      fill(count, query.like ? "Clips like the first" : counted(total, "clip"));
      const why = asked.name ? "No video has that in its name." : "Clips appear here as they are indexed.";
      fill(empty, total === 0 && why);
    } catch (error) {
      if (!signal.aborted) toast(error.message);
    }
  }

  function update() {
    if (!chips.contains(document.activeElement) && !next.contains(document.activeElement)) showLabels();
    if (loaded !== (loaded = [project.status.version, project.status.unfinished_videos].join()))
      return load();
  }

  fill(
    root,
    h(
      ".steps",
      h("section.card.step", heading(1, "Videos"), poolState(signal)),
      h(
        "section.card.step",
        heading(2, "Name what to find"),
        h("form.row", { onsubmit }, name, h("button", "Add")),
        chips,
      ),
      next,
    ),
    unsavedWork(),
    h(
      ".row.bar",
      count,
      h("span.grow"),
      query.like ? h("a.button", { href: link("start") }, "Show all clips") : search,
    ),
    empty,
    grid.element,
  );
  project.addEventListener("change", update, { signal });
  const similar = () => grid.element.querySelector(".tile:focus-within .similar")?.click();
  listen(
    () => ({
      M: similar,
      ArrowDown: () => grid.focus(0),
      ArrowRight: () => grid.focus(0),
      "/": () => search.focus(),
    }),
    signal,
  );
  if (!project.labels().length) name.focus();
  remember("start", query);
  const place = `scroll/${query.like ?? ""}`;
  grid.element.addEventListener("scrollend", () => thisTab.set(place, grid.element.scrollTop));
  await update();
  grid.element.scrollTop = thisTab.get(place) ?? 0;
  project.refresh();
}

const heading = (number, text) => h("h2", h("span.number", number), text);

function tile(clip, nameField) {
  function onclick(event) {
    if (project.chosen().length) return;
    event.preventDefault();
    toast("First name the action that you are looking for.");
    nameField.focus();
  }
  const href = link("clip", { video: clip.video_id, frame: clip.start_frame });
  const similar = h(
    "a.button.small.similar",
    { href: link("start", { like: clip.id }) },
    "More like this",
    kbd("M"),
  );
  return clipTile(clip, { href, onclick }, similar);
}
