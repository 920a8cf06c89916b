// Every answer, newest first, to filter, correct, move, withdraw or restore.

import { call, insist } from "../lib/api.js";
import { chooser, fill, filterField, h, notice, toast } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { link, project, remember } from "../lib/project.js";
import { thisTab } from "../lib/storage.js";
import { write } from "../lib/writes.js";
import { AnswerTable } from "./answer_table.js";

const [PAGE, LARGEST_PAGE] = [50, 1000];
const KINDS = {
  "": "Answers that stand",
  positive: "With an action",
  negative: "Not here",
  conflict: "In conflict",
  replaced: "Replaced",
  withdrawn: "Withdrawn",
  all: "All, past ones too",
};

export async function reviewView(root, query, signal) {
  const { label = "", annotator = "", kind = "", name = "" } = query;
  const filter = { label, annotator, kind, name };
  const [count, people, foot] = [h("span.quiet.grow.tally"), h("span"), h(".foot")];
  const bulk = h(".row.card.bulk"); // it floats, so that a tick moves no row
  const table = new AnswerTable(root, showCount);
  let [total, filters] = [0, 0];

  const read = (page) => insist(() => call("ListHistory", { ...filter, ...page }), signal);

  /** Shows a page of the list beside the rows that are there. */
  async function load(page) {
    const mine = filters;
    await outbox.settled();
    const list = await read({ limit: PAGE, ...page });
    if (mine !== filters) return;
    total = list.total;
    table.show(list.entries);
    showCount();
    const names = [...new Set([...list.annotators, filter.annotator])].filter(Boolean);
    const options = [["", "Anyone"], ...names.map((each) => [each, each])];
    if (!people.contains(document.activeElement))
      fill(people, chooser("Annotator", options, filter.annotator, set("annotator")));
    if (list.entries.length < (page.limit ?? PAGE)) showEnd();
    else if (page.before || !foot.querySelector("button"))
      fill(foot, h("button", { onclick: more }, "Show more"));
  }

  const attempt = (page) => load(page).catch((error) => signal.aborted || toast(error.message));
  const more = () => attempt({ before: table.annotations.at(-1).id });

  function showEnd() {
    const start = h("a.button.primary", { href: link("label") }, "Start labelling");
    const none = Object.values(filter).some(Boolean)
      ? notice("No answer matches")
      : notice("Nothing is labelled yet", null, start);
    fill(foot, !table.annotations.length && none);
  }

  const set = (field) => (value) => {
    filter[field] = value;
    filters += 1;
    remember("review", filter);
    table.clear();
    attempt({});
  };

  async function chooseAll() {
    const [ids, mine] = [[], filters];
    for (let page = null; !page || page.entries.length === LARGEST_PAGE;) {
      page = await read({ limit: LARGEST_PAGE, before: ids.at(-1) ?? table.annotations[0].id + 1 });
      ids.push(...page.entries.map(({ annotation }) => annotation.id));
    }
    if (mine === filters) table.tick(ids);
  }

  function showCount() {
    const { ticked, annotations: shown } = table;
    const change = (method, done) => () => {
      write(method, { annotations: [...ticked] }, { what: `${done} ${counted(ticked.size, "answer")}` });
      table.tick([]);
    };
    const some = (withdrawn) => shown.some((each) => ticked.has(each.id) && each.withdrawn === withdrawn);
    const wider = ticked.size >= shown.length && ticked.size < total;
    fill(count, counted(total, "answer"));
    const controls = [
      h("b", `${ticked.size.toLocaleString("en")} chosen`),
      some(false) && h("button.primary", { onclick: change("Withdraw", "Withdrew") }, "Withdraw these"),
      some(true) && h("button", { onclick: change("Restore", "Restored") }, "Restore these"),
      wider && h("button", { onclick: chooseAll }, `Choose all ${total.toLocaleString("en")}`),
      h("button", { onclick: () => table.tick([]) }, "Choose none"),
    ];
    fill(bulk, ticked.size > 0 && controls);
  }

  /** Rows that no longer match the filter stay, so each that a receipt speaks of is brought up to date. */
  function follow(event) {
    const { annotations = [], replaced = [], brought_back = [] } = event.detail.response;
    table.update(annotations);
    const touched = new Set([...replaced, ...brought_back].map(({ id }) => id));
    for (const { id } of table.annotations.filter((each) => touched.has(each.id))) {
      const asked = call("ListHistory", { kind: "all", before: id + 1, limit: 1 });
      asked.then(({ entries }) => table.update([entries[0].annotation])).catch(() => {});
    }
    attempt({ limit: Math.min(Math.max(table.annotations.length, PAGE), LARGEST_PAGE) });
  }

  const labels = [...new Set([...project.labels(), label])].filter(Boolean).map((each) => [each, each]);
  root.classList.add("padded");
  fill(
    root,
    h(
      ".row.wrap.bar",
      tabs("review"),
      count,
      chooser("Label", [["", "Any label"], ...labels], label, set("label")),
      chooser("Answer", Object.entries(KINDS), kind, set("kind")),
      people,
      filterField("Filter by video name", name, set("name")),
    ),
    table.element,
    foot,
    bulk,
  );
  remember("review", filter);

  // The way back from a correction leads to the same rows.
  const left = thisTab.get("review");
  const place = left?.address === location.hash ? left : { limit: PAGE, top: 0 };
  await load({ limit: Math.min(Math.max(place.limit, PAGE), LARGEST_PAGE) });
  root.scrollTop = place.top;
  const keepPlace = () =>
    thisTab.set("review", {
      address: link("review", filter),
      limit: table.annotations.length,
      top: root.scrollTop,
    });
  root.addEventListener("scroll", keepPlace);
  outbox.addEventListener("answered", follow, { signal });
}
