// The detector's best finds in unlabelled clips. None is a label until a person chooses it and confirms.

import { get, insist, newId } from "../lib/api.js";
import { chooser, fill, h, notice, toast, waiting } from "../lib/dom.js";
import { counted, frameSpan, percent } from "../lib/format.js";
import { kbd, keyButton, listen } from "../lib/keys.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { colourOf, link, project, remember } from "../lib/project.js";
import { preview } from "./preview.js";

export async function findsView(root, query, signal) {
  const label = query.label ?? project.chosen()[0] ?? "";
  const [body, buttons] = [h(".finds"), h(".row")];
  const chosen = new Set();
  let [finds, last] = [[], []];

  async function load() {
    finds = [];
    chosen.clear();
    showButtons();
    fill(body, waiting("Searching the unlabelled clips…"));
    await outbox.settled();
    finds = label ? await insist(() => get("finds", { label }), signal) : [];
    const start = h("a.button.primary", { href: link("label") }, "Label");
    const why = project.statusOf(label)?.actions
      ? "No unlabelled clip is left."
      : "The detector needs an example to learn from.";
    fill(
      body,
      finds.length
        ? h(".tiles", { style: colourOf(label) }, finds.map(tile))
        : notice("No finds", why, start),
    );
    showButtons();
  }

  /** Only the frames of a find were shown, so only those count as watched. */
  function answer(confirmed) {
    if (!chosen.size) return toast("First choose the finds that you have checked.");
    last = [...chosen].map(({ clip, detection: { start_frame, end_frame, box } }) => ({
      video: clip.video_id,
      watched_start: start_frame,
      watched_end: end_frame,
      actions: { [label]: confirmed ? [{ start_frame, end_frame, box }] : [] },
      annotator: project.annotator(),
      request_id: newId(),
    }));
    [...chosen].forEach(({ clip }, index) =>
      outbox.send("annotate", last[index], `The find in ${clip.name}`),
    );
    toast(
      `${confirmed ? "Confirmed" : "Rejected"} ${counted(last.length, "find")}`,
      h("span.quiet", kbd("U"), " undoes it"),
    );
    load();
  }

  function undo() {
    if (!last.length) return;
    for (const sent of last.splice(0)) outbox.send("annotate/undo", sent, "Undoing a find");
    load();
  }

  function chooseAll() {
    const checked = chosen.size < finds.length;
    for (const box of body.querySelectorAll("input")) if (box.checked !== checked) box.click();
  }

  function tile(find) {
    const { clip, detection } = find;
    const onchange = (event) => {
      if (event.target.checked) chosen.add(find);
      else chosen.delete(find);
      showButtons();
    };
    const open = link("clip", { video: clip.video_id, frame: detection.start_frame, label, back: "finds" });
    return h(
      ".tile.find",
      h(
        "label",
        { title: clip.name },
        preview(clip, detection),
        h(
          ".caption-row",
          h("input", { type: "checkbox", onchange }),
          h("span.cut.grow", clip.name),
          h("b", percent(detection.score)),
        ),
      ),
      h(
        ".caption-row.second",
        h("span.quiet.grow", `Frames ${frameSpan(detection)}`),
        h("a", { href: open }, "Open"),
      ),
    );
  }

  function showButtons() {
    const [disabled, number] = [!chosen.size, chosen.size || ""];
    fill(
      buttons,
      last.length > 0 && keyButton("", "Undo", "U", undo),
      keyButton(
        "",
        chosen.size && chosen.size === finds.length ? "Choose none" : "Choose all",
        "A",
        chooseAll,
        { disabled: !finds.length },
      ),
      keyButton("", `Reject ${number}`, "N", () => answer(false), { disabled }),
      keyButton(".primary", `Confirm ${number}`, "C", () => answer(true), { disabled }),
    );
  }

  const move = (by) => () => {
    const boxes = [...body.querySelectorAll("input")];
    boxes[Math.max(boxes.indexOf(document.activeElement) + by, 0)]?.focus();
  };
  const keys = {
    A: chooseAll,
    C: () => answer(true),
    N: () => answer(false),
    U: undo,
    ArrowLeft: move(-1),
    ArrowRight: move(1),
  };
  const labels = project.labels().map((name) => [name, name]);
  const choose = (name) => (location.hash = link("finds", { label: name }));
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
      "These are suggestions, not labels, until you confirm them. Click the right ones, or use ",
      kbd("ArrowLeft", "ArrowRight", "Space"),
      ". Point at one to play it.",
    ),
    body,
  );
  remember("finds", { label });
  listen(() => keys, signal);
  await load();
}
