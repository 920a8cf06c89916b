// Withdraws all the answers of a person, a video or an import, after saying how many those are.

import { call, insist } from "../lib/api.js";
import { chooser, fill, h } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { write } from "../lib/writes.js";

export function withdrawalCard(signal) {
  const wanted = { annotator: "", source: "", video: "" };
  const [choices, outcome] = [h("span.row.wrap"), h(".row.wrap", { "aria-live": "polite" })];

  const set = (field) => (value) => {
    wanted[field] = value;
    fill(outcome);
  };
  const oninput = (event) => set("video")(event.target.value.trim());
  const video = h("input", { "aria-label": "Of this video", placeholder: "Any video", oninput });

  async function preview(event) {
    event.preventDefault();
    const request = { ...wanted };
    try {
      const { count, brought_back } = await call("WithdrawMany", { ...request, dry_run: true });
      const answers = counted(count, "answer");
      const onclick = () => {
        fill(outcome);
        write("WithdrawMany", request, { what: `Withdrew ${answers}` });
      };
      const effects = brought_back.length > 0 && "Earlier answers will hold again in some of their frames.";
      if (count)
        fill(outcome, h("button.problem", { onclick }, `Withdraw ${answers}`), h("span.quiet", effects));
      else fill(outcome, h("span.quiet", "No answer matches."));
    } catch (error) {
      fill(outcome, h("span.problem", error.message));
    }
  }

  async function load() {
    const { annotators, sources } = await insist(() => call("ListHistory", { limit: 1 }), signal);
    const choice = (name, field, any, values) => {
      if (!values.includes(wanted[field])) wanted[field] = "";
      return chooser(name, [["", any], ...values.map((value) => [value, value])], wanted[field], set(field));
    };
    fill(
      choices,
      choice("By this person", "annotator", "Anyone", annotators),
      sources.length > 0 && choice("From this import", "source", "Any origin", sources),
    );
  }

  const element = h(
    "section.card",
    h("h2", "Withdraw many answers"),
    h("p.quiet", "Those of a person, an import or a video. They stay in the history, and U restores them."),
    h("form.row.wrap", { onsubmit: preview }, choices, video, h("button", "Count them")),
    outcome,
  );
  return { element, load };
}
