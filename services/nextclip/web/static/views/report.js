// A label's counts with their intervals, its tables, and the report as files.

import { call, insist } from "../lib/api.js";
import { fill, h, videoName, waiting } from "../lib/dom.js";
import { counted, percent } from "../lib/format.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { link, project } from "../lib/project.js";
import { saveFile } from "./export.js";
import { choices, estimated, nothingYet, range, whole } from "./figures.js";

const MOST_ROWS = 200;
const HEADINGS = ["Status", "Footage", "Watched", "Events", "By people", "Time", "Share", "Median bout"];

const rate = (value) => (value > 0 && value < 10 ? value.toFixed(1) : whole(value));

/** Finer than `duration`, as an interval's ends must differ. */
function length(seconds) {
  if (seconds < 120) return `${seconds.toFixed(1)} s`;
  return seconds < 7200 ? `${(seconds / 60).toFixed(1)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

export async function reportView(root, query, signal) {
  root.classList.add("padded");
  await outbox.settled();
  await project.refresh();
  if (!project.status.labels.length) return fill(root, h(".row.wrap.bar", tabs("report")), nothingYet());
  const { request, controls } = choices("report", query);
  const { label, ...aim } = request;
  const [body, outcome] = [h(".report", waiting("Counting…")), h("span.quiet.grow", { role: "status" })];

  async function download() {
    fill(outcome, "Writing…");
    try {
      await saveFile("nextclip-report.zip", await call("WriteReport", aim));
      fill(outcome, "Wrote report.html and its tables, for all labels.");
    } catch (error) {
      fill(outcome, h("span.problem", error.message));
    }
  }

  const button = h("button.primary", { onclick: download }, "Download report");
  fill(root, h(".row.wrap.bar", tabs("report"), controls, outcome, button), body);
  const { report } = await insist(() => call("GetReport", request), signal);
  const open = (video) => link("events", { ...query, label, video });
  fill(
    body,
    headline(report),
    table("Folder", report.folders),
    table("Recording", report.recordings, open),
    table("From", report.bins),
    h("section.card", h("h2", "Method"), h("p", report.method)),
  );
}

function headline(report) {
  const { label, total, count, audited_clips } = report;
  const unsure = count.high > count.low;
  const audit = h("a.button", { href: link("label", { strategy: "audit", label }) }, "Audit");
  const basis = audited_clips
    ? `The 95% intervals rest on ${counted(audited_clips, "audited clip")}.`
    : "Not audited: the estimates are the detector's own, and the intervals say only what is possible.";
  return h(
    "section.card",
    h("h2", `${counted(total.events, "event")} listed, ${whole(total.by_people)} of them marked by people`),
    total.note && h("p.hint", `Not counted in full: ${total.note}.`),
    h(
      ".statistics",
      estimated("True count", count, whole),
      estimated("Total time", report.seconds, length),
      estimated("Recall of the list", report.recall, percent),
      estimated("Precision of the list", report.precision, percent),
      estimated("False alarms an hour", report.false_alarms_per_hour, rate),
    ),
    unsure && h(audited_clips ? ".row" : ".row.hint", h("p.grow", `${basis} ${report.advice}`), audit),
  );
}

function table(heading, rows, open) {
  if (!rows.length) return null;
  const withCounts = rows.some(({ count }) => count);
  const headings = [heading, ...HEADINGS, ...(withCounts ? ["True count"] : [])];
  const line = (row) =>
    h(
      "tr",
      h(
        "td",
        open && row.seconds ? h("a", { href: open(row.name) }, videoName(row.name)) : videoName(row.name),
      ),
      h(row.note ? "td.problem" : row.events ? "td" : "td.quiet", { title: row.note }, row.status),
      row.seconds ? cells(row).map((cell) => h("td", cell)) : h("td.quiet", { colspan: 7 }, row.note),
      row.count && h("td", `${whole(row.count.value)} (${range(row.count, whole)})`),
    );
  const head = h(
    "tr",
    headings.map((text) => h("th", text)),
  );
  return [
    h(".wide", h("table.list", h("thead", head), h("tbody", rows.slice(0, MOST_ROWS).map(line)))),
    rows.length > MOST_ROWS && h("p.quiet", `The download has all ${whole(rows.length)}.`),
  ];
}

const cells = (row) => [
  length(row.seconds),
  percent(row.seconds_watched / row.seconds),
  whole(row.events),
  whole(row.by_people),
  length(row.event_seconds),
  percent(row.event_seconds / row.seconds),
  row.median_seconds == null ? "" : length(row.median_seconds),
];
