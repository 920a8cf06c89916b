// The detector's best finds, a clip to a tile. None is a label until a person chooses it and confirms.

import { call, insist } from "../lib/api.js";
import { chooser, fill, h, notice, toast, videoName, waiting } from "../lib/dom.js";
import { asAction, overlap } from "../lib/drafts.js";
import { counted, frameSpan, percent } from "../lib/format.js";
import { appeared } from "../lib/glance.js";
import { onUndo } from "../lib/history.js";
import { kbd, keyButton, listen } from "../lib/keys.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { colourOf, link, project, remember } from "../lib/project.js";
import { thisTab } from "../lib/storage.js";
import { writeAll } from "../lib/writes.js";
import { answerRequest } from "../editor/answering.js";
import { spanLink } from "./clip.js";
import { clipPreview, preview } from "./preview.js";

const LIKELY = 0.5;

/** What a tile marks: the clip's stored actions, its best detection, and its other likely ones. */
function marked({ clip, detections }, label) {
  const stored = clip.known.find((known) => known.label === label)?.actions ?? [];
  const found = [];
  for (const detection of detections) {
    const clear = ![...stored, ...found].some((other) => overlap({ ...other, label }, detection));
    if (clear && (!found.length || detection.score >= LIKELY)) found.push(detection);
  }
  return { clip, stored, found };
}

/** A tile that was ticked stays as it was seen, until its clip gets an answer. */
async function stillOpen(finds, signal) {
  const now = ({ clip }) =>
    insist(() => call("GetClip", { video: clip.video_id, frame: clip.start_frame }), signal);
  const clips = await Promise.all(finds.map((find) => now(find).catch(() => null)));
  return finds.filter(
    ({ clip }, index) => JSON.stringify(clip.known) === JSON.stringify(clips[index]?.clip.known),
  );
}

export async function findsView(root, query, signal) {
  const asked = project.spelling(query.label ?? "");
  const label = project.labels().includes(asked) ? asked : (project.chosen()[0] ?? project.labels()[0] ?? "");
  const folder = query.folder ?? "";
  const [body, buttons] = [h(".finds"), h(".row")];
  const ticks = `ticks/${label}`;
  const chosen = new Set();
  let [finds, loads] = [[], 0];

  async function load() {
    const mine = ++loads;
    finds = [];
    chosen.clear();
    showButtons();
    fill(body, waiting("Searching the unlabelled clips…"));
    await outbox.settled();
    try {
      const taught = project.statusOf(label) ?? (await project.refresh(), project.statusOf(label));
      const [ticked, fresh] = await Promise.all([
        stillOpen(thisTab.get(ticks) ?? [], signal),
        taught ? insist(() => call("ListFinds", { label, folder, count: 24 }), signal) : { finds: [] },
      ]);
      if (mine === loads)
        show(
          ticked,
          fresh.finds.map((find) => marked(find, label)),
        );
    } catch (error) {
      fill(
        body,
        notice("The finds cannot be shown", error.message, h("button", { onclick: load }, "Try again")),
      );
    }
  }

  function show(ticked, fresh) {
    const same = (find) => (other) => other.clip.id === find.clip.id;
    const listed = fresh.filter(({ found }) => found.length).map((find) => ticked.find(same(find)) ?? find);
    finds = [...ticked.filter((find) => !listed.includes(find)), ...listed];
    for (const find of ticked) chosen.add(find);
    const why = project.statusOf(label)?.actions
      ? "No unlabelled clip is left."
      : "The detector needs an example to learn from.";
    const none = notice("No finds", why, h("a.button.primary", { href: link("label") }, "Label"));
    fill(body, finds.length ? h(".tiles.pairs", { style: colourOf(label) }, finds.map(tile)) : none);
    showButtons();
    appeared();
  }

  function answer(confirmed) {
    if (!chosen.size) return toast("First choose the finds that you have checked.");
    const writes = [...chosen].map(({ clip, stored, found }) => {
      const actions = [...stored, ...(confirmed ? found : [])].map(asAction);
      const what = `${clip.name}: ${confirmed ? label : `no ${stored.length ? "more " : ""}${label}`}`;
      return { method: "Annotate", request: answerRequest(clip, [{ label, actions }]), what };
    });
    const what = `${confirmed ? "Confirmed" : "Rejected"} ${counted(writes.length, "find")} of ${label}`;
    writeAll(writes, { what, ticks, ticked: [...chosen] });
    thisTab.remove(ticks);
    load();
  }

  function tile(find) {
    const { clip, stored, found } = find;
    const [best] = found;
    const onchange = (event) => {
      if (event.target.checked) chosen.add(find);
      else chosen.delete(find);
      thisTab.set(ticks, [...chosen]);
      showButtons();
    };
    return h(
      ".tile.find",
      h(
        "label",
        h(".pair", preview(clip, best), clipPreview(clip, [...stored, ...found])),
        h(
          ".caption-row",
          h("input", { type: "checkbox", checked: chosen.has(find), onchange }),
          videoName(clip.name),
          h("b", percent(best.score)),
        ),
      ),
      h(
        ".caption-row.second",
        h("span.quiet.grow.cut", `Frames ${found.map(frameSpan).join(", ")}`),
        h(
          "a",
          {
            href: spanLink(clip.video_id, best, {
              frame: Math.max(best.start_frame, clip.start_frame),
              label,
              back: "finds",
            }),
          },
          "Open",
        ),
      ),
    );
  }

  const boxes = () => [...body.querySelectorAll("input")];

  function chooseAll() {
    const checked = chosen.size < finds.length;
    for (const box of boxes()) if (box.checked !== checked) box.click();
  }

  function showButtons() {
    const [disabled, number] = [!chosen.size, chosen.size || ""];
    const all = chosen.size && chosen.size === finds.length ? "Choose none" : "Choose all";
    fill(
      buttons,
      keyButton("", all, "A", chooseAll, { disabled: !finds.length }),
      keyButton("", `Reject ${number}`, "N", () => answer(false), { disabled }),
      keyButton(".primary", `Confirm ${number}`, "C", () => answer(true), { disabled }),
    );
  }

  function showUndone(step) {
    if (step.address) return false;
    load();
    return true;
  }

  const move = (by) => () => boxes()[Math.max(boxes().indexOf(document.activeElement) + by, 0)]?.focus();
  const keys = {
    A: chooseAll,
    C: () => answer(true),
    N: () => answer(false),
    ArrowLeft: move(-1),
    ArrowRight: move(1),
  };
  const labels = project.labels().map((name) => [name, name]);
  const choose = (name) => (location.hash = link("finds", { label: name, folder }));
  root.classList.add("padded");
  fill(
    root,
    h(
      ".row.wrap.bar",
      tabs("finds"),
      labels.length > 0 && chooser("Label", labels, label, choose),
      h("span.grow"),
      buttons,
    ),
    h(
      "p.quiet",
      "Each tile shows a find, and beside it the whole clip; point at either to play it. Choose tiles with a click, or ",
      kbd("ArrowLeft", "ArrowRight", "Space"),
      ". Confirm says that the clip holds just what is marked, and Reject that it holds none.",
    ),
    body,
  );
  remember("finds", { label, folder });
  listen(() => keys, signal);
  onUndo(showUndone, signal);
  await load();
}
