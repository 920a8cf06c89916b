// What Start says of the pool: its size, and how indexing goes.

import { call } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { counted, duration, indexingText } from "../lib/format.js";
import { project } from "../lib/project.js";
import { write } from "../lib/writes.js";

const MOST_SKIPPED = 200;

export function poolState(signal) {
  const [state, cancels, skips] = [h(".step-part"), h(".row"), h(".step-part")];
  let [skipsShown, stage] = ["", ""];
  function update() {
    const { skipped, stage: now } = project.indexing;
    fill(state, progress());
    if (JSON.stringify(skipped) !== skipsShown) fill(skips, skippedFiles(skipped));
    if (now !== stage) cancelButtons().then((buttons) => fill(cancels, buttons));
    [skipsShown, stage] = [JSON.stringify(skipped), now];
  }
  project.addEventListener("change", update, { signal });
  update();
  return [state, cancels, skips];
}

function progress() {
  const { status, indexing } = project;
  const size = `${counted(status.videos, "video")}, ${duration(status.seconds)} in all, cut into ${counted(status.clips, "clip")}.`;
  const none = [
    "None yet. Run ",
    h("code", "nextclip serve VIDEOS"),
    " or ",
    h("code", "nextclip add VIDEOS"),
    ".",
  ];
  const meanwhile = indexing.selectable
    ? "This only improves the ranking."
    : status.clips > 0 && "You can label meanwhile.";
  return [
    status.videos ? h("p", size) : !indexing.stage && h("p", none),
    indexing.stage
      ? [
          h("p.quiet", indexingText(indexing), ". ", meanwhile),
          h("progress", { value: indexing.done / (indexing.total || 1) }),
        ]
      : null,
    h("p.problem", indexing.problem),
  ];
}

/** One for each `add` that a client has sent and that is not done. */
async function cancelButtons() {
  if (!project.indexing.stage || project.session.role === "annotator") return [];
  const { operations } = await call("ListOperations").catch(() => ({ operations: [] }));
  const cancel = ({ id }) => {
    const onclick = () => write("CancelOperation", { id }, { what: "Stopped adding videos" });
    return h("button.small", { onclick }, "Stop adding");
  };
  return operations.filter(({ report, error }) => !report && !error).map(cancel);
}

function skippedFiles(skipped) {
  const items = skipped.slice(0, MOST_SKIPPED).map(({ path, reason }) => h("li", `${path}: ${reason}.`));
  return (
    skipped.length > 0 &&
    h("details.skipped", h("summary", `${counted(skipped.length, "file")} skipped`), h("ul", items))
  );
}
