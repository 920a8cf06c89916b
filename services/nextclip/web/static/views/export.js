// Labels, tracks, detections or a trained detector, as a file.

import { address, fetched } from "../lib/api.js";
import { chooser, fill, h } from "../lib/dom.js";
import { outbox } from "../lib/outbox.js";

const FORMATS = {
  csv: "CSV",
  parquet: "Parquet",
  activitynet: "ActivityNet JSON",
  "label-studio": "Label Studio JSON",
  cvat: "CVAT XML",
  mot: "MOT (tracks)",
  vatic: "VATIC (tracks)",
};

export function exportCard(labels) {
  const wanted = { format: "csv", label: "", partial: false };
  const partial = h("input", { type: "checkbox", onchange: () => (wanted.partial = partial.checked) });
  const partialChoice = h(
    "label.row",
    { hidden: true },
    partial,
    "Include videos that are only partly watched",
  );
  const outcome = h("p", { role: "status" });

  async function save(path, query) {
    fill(outcome, h("span.quiet", "Writing…"));
    await outbox.settled();
    try {
      const [content, about] = await fetched(address(path, query), {}, async (response) => [
        await response.blob(),
        JSON.parse(response.headers.get("Nextclip-File")),
      ]);
      const href = URL.createObjectURL(content);
      h("a", { href, download: about.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      fill(outcome, [`Wrote ${about.name}.`, ...about.notes].join(" "));
    } catch (error) {
      fill(outcome, h("span.problem", error.message));
    }
  }

  function chooseFormat(format) {
    wanted.format = format;
    partialChoice.hidden = ["csv", "parquet"].includes(format); // these say which frames were watched
  }

  const named = labels.map((label) => [label, label]);
  return h(
    "section.card.export-card",
    h("h2", "Export"),
    h("p.quiet", "Only what a person has confirmed, with the frames that were watched."),
    h(
      ".row",
      chooser("Format", Object.entries(FORMATS), wanted.format, chooseFormat),
      chooser("Labels to export", [["", "All labels"], ...named], "", (label) => (wanted.label = label)),
    ),
    partialChoice,
    h("button.primary", { onclick: () => save("export", wanted) }, "Download labels"),
    h("hr"),
    h("p.quiet", "The detector runs on new videos without this project: ", h("code", "nextclip run-detector detector.npz VIDEOS")),
    h("button", { onclick: () => save("detector", { label: wanted.label }) }, "Download detector"),
    outcome,
  );
}
