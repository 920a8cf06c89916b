// Who holds which clips, batch by batch, with a way to free them.

import { call, insist } from "../lib/api.js";
import { fill, h, notice } from "../lib/dom.js";
import { counted, frameSpan, when } from "../lib/format.js";
import { appeared } from "../lib/glance.js";
import { tabs } from "../lib/navigation.js";
import { outbox } from "../lib/outbox.js";
import { labelTag, project } from "../lib/project.js";
import { write } from "../lib/writes.js";

const HEADINGS = ["Held by", "Clips", "Labels", "Since", "Until", ""];
const CLIPS_NAMED = 3;

export async function leasesView(root, _query, signal) {
  const [count, all, table] = [h("span.quiet.grow"), h("span"), h("div")];
  let [drawn, asked] = ["", 0];

  function releaseButton(selector, text, leases) {
    const [tasks, what] = [leases.map(({ task }) => task), `Released ${counted(leases.length, "clip")}`];
    return h(selector, { onclick: () => write("ReleaseLeases", { tasks }, { what }) }, text);
  }

  function row(batch) {
    const [{ annotator, labels, create_time, expire_time }] = batch;
    const named = batch.slice(0, CLIPS_NAMED);
    return h(
      "tr",
      h("td", annotator || h("span.quiet", "unnamed")),
      h(
        "td",
        named.map((lease) => h("p", lease.video, h("span.quiet", ` ${frameSpan(lease)}`))),
        batch.length > named.length && h("p.quiet", `and ${batch.length - named.length} more`),
      ),
      h("td", h(".row.wrap", labels.map(labelTag))),
      [create_time, expire_time].map((time) => h("td.quiet", h("time", { datetime: time }, when(time)))),
      h("td.actions", releaseButton("button.small", "Release", batch)),
    );
  }

  async function load() {
    const mine = ++asked;
    await outbox.settled();
    const { leases } = await insist(() => call("ListLeases"), signal);
    if (mine !== asked || drawn === JSON.stringify(leases)) return;
    drawn = JSON.stringify(leases);
    const batches = Map.groupBy(leases, (lease) => `${lease.create_time} ${lease.annotator}`);
    const head = h(
      "tr",
      HEADINGS.map((text) => h("th", text)),
    );
    const why =
      "A clip is held while someone labels it, or while it waits in a platform or an exported batch.";
    if (table.firstChild) appeared();
    fill(count, `${counted(leases.length, "clip")} held`);
    fill(all, leases.length > 0 && releaseButton("button", "Release all", leases));
    fill(
      table,
      leases.length
        ? h("table.list", h("thead", head), h("tbody", [...batches.values()].map(row)))
        : notice("Nobody holds a clip", why),
    );
  }

  root.classList.add("padded");
  fill(root, h(".row.wrap.bar", tabs("leases"), count, all), table);
  await load();
  outbox.addEventListener("answered", load, { signal });
  project.addEventListener("change", load, { signal });
}
