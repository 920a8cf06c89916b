// What the views of results share: figures with intervals, and the choice of a label and of a threshold.

import { chooser, h, notice } from "../lib/dom.js";
import { link, project } from "../lib/project.js";

const AIMS = [
  ["", "Balance misses and false alarms"],
  ["recall=0.9", "Miss few (recall 90%)"],
  ["recall=0.98", "Miss very few (recall 98%)"],
  ["precision=0.95", "Few false alarms (precision 95%)"],
  ["threshold=1", "Only what people marked"],
];

export const whole = (value) => Math.round(value).toLocaleString("en");
export const range = ({ low, high }, shown) => `${shown(low)} to ${shown(high)}`;

export const statistic = (name, value, detail) =>
  h(".statistic", h("span.quiet", name), h("b", value), h("span.quiet", detail));

export const estimated = (name, interval, shown) =>
  statistic(name, shown(interval.value), range(interval, shown));

export const nothingYet = () =>
  notice(
    "Nothing is labelled yet",
    "Results are shown here once a label has an answer.",
    h("a.button.primary", { href: link("start") }, "Name a label"),
  );

/** The label and the aim that the address names: as a request, and as lists that change the address. */
export function choices(view, query) {
  const names = project.status.labels.map(({ label }) => label);
  const label = [query.label, ...project.chosen()].find((name) => names.includes(name)) ?? names[0];
  const aim = AIMS.some(([key]) => key === query.aim) ? query.aim : "";
  const [kind, value] = aim.split("=");
  const change = (name) => (chosen) => (location.hash = link(view, { ...query, label, [name]: chosen }));
  const labels = names.map((name) => [name, name]);
  return {
    request: { label, ...(aim && { [kind]: Number(value) }) },
    controls: [
      chooser("Label", labels, label, change("label")),
      chooser("Which events", AIMS, aim, change("aim")),
    ],
  };
}
