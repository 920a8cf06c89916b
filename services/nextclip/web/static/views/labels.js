// The project's labels: create, rename, merge and delete them; second opinions; and withdrawing many answers.

import { call, insist } from "../lib/api.js";
import { fill, h, notice } from "../lib/dom.js";
import { counted, percent } from "../lib/format.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { labelTag, link, project } from "../lib/project.js";
import { write } from "../lib/writes.js";
import { labelRulesCard } from "./label_rules.js";
import { withdrawalCard } from "./withdrawal.js";

const HEADINGS = ["Label", "Actions", "Answers", "Tracks", "Conflicts", "Agreement", ""];

/** What the spellings of one label have in common. */
const keyOf = (name) => name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ").replace(/\.$/, "");

function agreementText(agreement) {
  if (!agreement) return "";
  const { clips, kappa, matched_actions, actions } = agreement;
  const byFrame = kappa === null ? "" : `kappa ${kappa.toFixed(2)} by frame, `;
  const matched = `${matched_actions} of ${counted(actions, "action")} matched`;
  return `${byFrame}${matched}, in ${counted(clips, "clip")}`;
}

const form = (onSubmit, ...content) =>
  h(
    "form.row.wrap",
    {
      onsubmit(event) {
        event.preventDefault();
        onSubmit();
      },
    },
    content,
  );

export async function labelsView(root, _query, signal) {
  const [table, count] = [h("div.label-table"), h("span.quiet.grow")];
  const share = h("input.share", {
    type: "number",
    min: 0,
    max: 100,
    step: "any",
    "aria-label": "Share of clips",
  });
  const [withdrawal, rules] = [withdrawalCard(signal), labelRulesCard(signal)];
  let [labels, asked] = [[], 0];

  async function load() {
    const mine = ++asked;
    await outbox.settled();
    const [list] = await Promise.all([insist(() => call("ListLabels"), signal), project.refresh()]);
    if (mine !== asked) return;
    labels = list.labels;
    if (document.activeElement !== share) share.value = +(100 * list.blind_share).toFixed(2);
    fill(count, counted(labels.length, "label"));
    const head = h(
      "tr",
      HEADINGS.map((text) => h("th", text)),
    );
    const empty = notice("No labels yet", "One exists once an answer or a track uses it, or you create it.");
    fill(table, labels.length ? h("table.list", h("thead", head), h("tbody", labels.map(row))) : empty);
    const ofActions = labels.filter(({ answers, tracks }) => answers || !tracks).map(({ name }) => name);
    await Promise.all([withdrawal.load(), rules.load(ofActions)]);
  }

  function row(label) {
    const { name, actions, answers, tracks, conflicts, agreement } = label;
    const line = h(
      "tr",
      h("td", labelTag(name)),
      [actions, answers, tracks].map((number) => h("td", number.toLocaleString("en"))),
      h("td", conflicts ? h("a", { href: link("conflicts", { label: name }) }, conflicts) : "0"),
      h("td.quiet", agreementText(agreement)),
      h(
        "td.actions",
        h("button.small", { onclick: () => ask(renaming) }, "Rename or merge"),
        h("button.small", { onclick: () => ask(deleting) }, "Delete"),
      ),
    );
    /** The question takes the row's place, with its button elsewhere: a double click confirms nothing. */
    function ask(question) {
      const cancel = h("button", { type: "button", onclick: () => line.replaceWith(row(label)) }, "Cancel");
      fill(line, h("td", labelTag(name)), h("td", { colspan: HEADINGS.length - 1 }, question(label, cancel)));
      line.querySelector("input, button")?.focus();
    }
    return line;
  }

  function renaming({ name }, cancel) {
    const to = h("input", {
      "aria-label": `New name for ${name}`,
      value: name,
      required: true,
      maxlength: 200,
    });
    const [button, warning] = [h("button.primary", "Rename"), h("span.quiet")];
    const target = () => labels.find((other) => other.name !== name && keyOf(other.name) === keyOf(to.value));
    to.oninput = () => {
      fill(button, target() ? `Merge into ${target().name}` : "Rename");
      fill(warning, target() && "The actions of both are kept. A merge cannot be undone.");
    };
    to.onfocus = () => to.select();
    const send = () => {
      const request = { label: name, to: to.value.trim(), never_merge: !target() };
      const undo = ["RenameLabel", { ...request, label: request.to, to: name }];
      if (target()) write("RenameLabel", request, { what: `Merged ${name} into ${target().name}` });
      else write("RenameLabel", request, { what: `Renamed ${name} to ${request.to}`, undo });
    };
    return form(send, to, button, cancel, warning);
  }

  function deleting({ name, actions, answers, tracks }, cancel) {
    const given = `${counted(answers, "answer")} with ${counted(actions, "action")}`;
    const used = tracks ? `${given}, and ${counted(tracks, "track")}` : given;
    const send = () => write("DeleteLabel", { label: name }, { what: `Deleted the label ${name}` });
    return form(
      send,
      cancel,
      h("button.problem", `Delete ${name}`),
      h("span.quiet", `This withdraws ${used}.`),
    );
  }

  const fresh = h("input", {
    "aria-label": "New label",
    placeholder: "New label",
    required: true,
    maxlength: 200,
  });
  async function create() {
    const label = fresh.value.trim();
    if (await write("CreateLabel", { label }, { what: `Created the label ${label}` })) fresh.value = "";
  }

  function setShare() {
    const request = { share: share.valueAsNumber / 100 || 0 };
    write("SetBlindShare", request, { what: `Sending ${percent(request.share)} of the clips to two people` });
  }

  root.classList.add("padded");
  fill(
    root,
    h(".row.wrap.bar", tabs("labels"), count, form(create, fresh, h("button", "Create"))),
    table,
    h(
      ".label-tools",
      h(
        "section.card",
        h("h2", "Second opinions"),
        h(
          "p.quiet",
          "A share of the answered clips goes to a second person, who sees nothing of the first answer. ",
          "Both must have given their names. Where they differ, there is a conflict.",
        ),
        form(setShare, share, "% of the clips", h("button", "Save")),
      ),
      withdrawal.element,
    ),
    rules.element,
  );
  outbox.addEventListener("answered", load, { signal });
  await load();
}
