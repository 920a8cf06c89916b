// Every answer, newest first, to filter, correct or withdraw.

import { get, insist, newId } from "../lib/api.js";
import { chooser, fill, h, notice, toast } from "../lib/dom.js";
import { counted, frameSpan, when } from "../lib/format.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { labelTag, link, project, remember } from "../lib/project.js";
import { preview } from "./preview.js";

const PAGE = 50;
const SPANS_SHOWN = 4;
const KINDS = {
  "": "Any answer",
  positive: "With an action",
  negative: "Not here",
  conflict: "In conflict",
  withdrawn: "Withdrawn",
};

export { chooser };

export async function reviewView(root, query, signal) {
  const filter = { label: "", annotator: "", kind: "", name: "", ...query };
  const [rows, count, people, foot] = [h("tbody"), h("span.quiet.grow"), h("span"), h(".foot")];
  const headings = ["", "Video", "Label", "Answer", "By", "When", ""];
  const table = h(
    "table.list",
    h(
      "thead",
      h(
        "tr",
        headings.map((text) => h("th", text)),
      ),
    ),
    rows,
  );
  let [entries, asked] = [[], 0];

  /** Reads the list again as far as it is shown, or, with `more`, one page further. */
  async function load({ more = false, limit = PAGE } = {}) {
    const mine = ++asked;
    await outbox.settled();
    const before = more ? { before: entries.at(-1).annotation.id } : {};
    const page = await insist(() => get("history", { ...filter, ...before, limit }), signal);
    if (mine !== asked) return;
    const shown = new Map(entries.map((entry, index) => [JSON.stringify(entry), rows.children[index]]));
    entries = more ? [...entries, ...page.entries] : page.entries;
    fill(
      rows,
      entries.map((entry) => shown.get(JSON.stringify(entry)) ?? row(entry)),
    );
    fill(count, counted(page.total, "answer"));
    const names = [["", "Anyone"], ...page.annotators.map((name) => [name, name])];
    if (!people.contains(document.activeElement))
      fill(people, chooser("Annotator", names, filter.annotator, set("annotator")));
    table.hidden = !entries.length;
    const filtered = Object.values(filter).some(Boolean);
    const start = h("a.button.primary", { href: link("label") }, "Start labelling");
    fill(
      foot,
      entries.length < page.total && h("button", { onclick: () => load({ more: true }) }, "Show more"),
      !entries.length &&
        (filtered ? notice("No answer matches") : notice("Nothing is labelled yet", null, start)),
    );
  }

  const set = (field) => (value) => {
    filter[field] = value;
    remember("review", filter);
    load();
  };

  function write(path, body, what, said) {
    outbox.send(path, { ...body, request_id: newId() }, what).then((receipt) => receipt && toast(said));
    load({ limit: Math.max(entries.length + 1, PAGE) });
  }

  function row({ annotation, replaced, ...video }) {
    const { id, label, actions, withdrawn, watched_start, watched_end } = annotation;
    const watched = { start_frame: watched_start, end_frame: watched_end };
    const frame = Math.max(actions[0]?.start_frame ?? 0, watched_start);
    const correct = link("clip", { video: video.video_id, frame, label, back: "review" });
    const again = {
      video: video.video_id,
      watched_start,
      watched_end,
      actions: { [label]: actions },
      annotator: project.annotator(),
    };
    const withdraw = () =>
      write("withdraw", { annotation: id }, `Withdrawing ${annotation.video}`, "Withdrawn.");
    const restore = () =>
      write("annotate", again, `Restoring ${annotation.video}`, "Given again, as a new answer.");
    const state = withdrawn ? "withdrawn" : replaced ? "replaced" : annotation.conflict && "conflict";
    const spans = actions
      .slice(0, SPANS_SHOWN)
      .map((action) => frameSpan(action) + (action.box ? " with a box" : ""));
    const others = actions.length > SPANS_SHOWN ? ` and ${actions.length - SPANS_SHOWN} more` : "";
    const explained =
      state === "conflict" && "It came after its lease ran out, and differs from an answer given meanwhile.";
    return h(
      withdrawn || replaced ? "tr.past" : "tr",
      h(
        "td.thumb",
        h("a", { href: correct, tabindex: -1, "aria-hidden": "true" }, preview(video, actions[0] ?? watched)),
      ),
      h("td", h("p", annotation.video), h("p.quiet", `watched ${frameSpan(watched)}`)),
      h("td", labelTag(label)),
      h(
        "td",
        actions.length ? spans.join(", ") + others : "Not here",
        state && h(`span.state.${state}`, { title: explained }, state),
      ),
      h("td", annotation.annotator || h("span.quiet", "unnamed")),
      h("td.quiet", h("time", { datetime: annotation.create_time }, when(annotation.create_time))),
      h(
        "td.actions",
        h("a.button.small", { href: correct }, "Correct"),
        withdrawn
          ? h("button.small", { onclick: restore }, "Restore")
          : h("button.small", { onclick: withdraw }, "Withdraw"),
      ),
    );
  }

  const labels = [["", "Any label"], ...project.labels().map((label) => [label, label])];
  const oninput = (event) => set("name")(event.target.value.trim());
  const search = h("input", {
    type: "search",
    "aria-label": "Filter by name",
    placeholder: "Filter by name",
    value: filter.name,
    oninput,
  });
  fill(
    root,
    h(
      ".row.wrap.bar",
      tabs("review"),
      count,
      chooser("Label", labels, filter.label, set("label")),
      chooser("Answer", Object.entries(KINDS), filter.kind, set("kind")),
      people,
      search,
    ),
    table,
    foot,
  );
  remember("review", filter);
  await load();
}
