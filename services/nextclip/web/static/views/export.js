// Labels, tracks or a trained detector, as a file.

import { call, insist } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { chooser, fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { appeared } from "../lib/glance.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { project } from "../lib/project.js";

/** Bytes come as base64 in its alphabet for addresses. */
function decoded(text) {
  const characters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
}

/** Saves a response's `content`, or the `download` that stands for a large one. */
export async function saveFile(name, { content, download }) {
  const parts = [decoded(content)];
  for (let offset = 0, size = download ? Infinity : 0; offset < size; offset += parts.at(-1).length) {
    const part = await call("Download", { download, offset });
    parts.push(decoded(part.content));
    size = part.size;
  }
  const href = URL.createObjectURL(new Blob(parts));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function saveLabels(wanted) {
  let file = await call("Export", wanted);
  if (file.partly_watched) {
    const text =
      `This format cannot say which frames were watched, and there are ` +
      `${counted(file.partly_watched, "answer")} in videos that are only partly watched. ` +
      "If they are included, other tools will take the rest of those videos to hold no action.";
    const answer = await ask("Some videos are only partly watched", h("p", text), [
      "Include them",
      "Leave them out",
    ]);
    if (!answer) return "";
    if (answer === "Include them") file = await call("Export", { ...wanted, partial: true });
  }
  await saveFile(file.name, file);
  const held = [counted(file.actions, "action"), counted(file.tracks, "track")].join(" and ");
  return [`Wrote ${file.name}, with ${held} in ${counted(file.videos, "video")}.`, ...file.notes].join(" ");
}

async function saveDetector({ label }) {
  await saveFile("detector.npz", await call("SaveDetector", { labels: label ? [label] : [] }));
  return "Wrote detector.npz.";
}

function exportCard(formats, labels) {
  const wanted = { format: "csv", label: "" };
  const outcome = h("p", { role: "status" });

  const saving = (save) => async (event) => {
    const button = event.currentTarget;
    button.disabled = true;
    appeared();
    fill(outcome, h("span.quiet", "Writing…"));
    await outbox.settled();
    fill(outcome, await save({ ...wanted }).catch((error) => h("span.problem", error.message)));
    button.disabled = false;
  };

  const named = labels.map((label) => [label, label]);
  return h(
    "section.card.export-card",
    h("h2", "Export"),
    h("p.quiet", "Only what a person has confirmed, with the frames that were watched."),
    h(
      ".row",
      chooser(
        "Format",
        formats.map(({ name, title }) => [name, title]),
        wanted.format,
        (format) => (wanted.format = format),
      ),
      chooser("Labels to export", [["", "All labels"], ...named], "", (label) => (wanted.label = label)),
    ),
    h(
      ".row.wrap",
      h("button.primary", { onclick: saving(saveLabels) }, "Download labels"),
      h("button", { onclick: saving(saveDetector) }, "Download detector"),
    ),
    outcome,
    h(
      "p.quiet",
      "The detector runs without this project: ",
      h("code", "nextclip run-detector detector.npz VIDEOS"),
    ),
  );
}

export async function exportView(root, _, signal) {
  const { formats } = await insist(() => call("ListFormats"), signal);
  const offered = formats.filter(({ holds }) => holds.includes("labels") || holds.includes("tracks"));
  const labels = project.status.labels.map(({ label }) => label);
  root.classList.add("padded");
  fill(root, h(".row.wrap.bar", tabs("export")), exportCard(offered, labels));
}
