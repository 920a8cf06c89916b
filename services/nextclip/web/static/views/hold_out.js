// The recordings that never train the detector, with a way to change them.

import { call } from "../lib/api.js";
import { fill, h, videoName } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { outbox } from "../lib/outbox.js";
import { link } from "../lib/project.js";
import { write } from "../lib/writes.js";

const NAMED = 12;

export function holdOutCard(signal) {
  const name = h("input.grow", {
    "aria-label": "A video or folder",
    placeholder: "A video or folder, such as day9",
  });
  const list = h(".row.wrap");
  let held = [];

  function change(videos, release, what) {
    const undo = release ? ["HoldOut", { videos }] : undefined;
    return write("HoldOut", { videos, release }, { what, undo });
  }

  async function load() {
    await outbox.settled();
    ({ videos: held } = await call("HoldOut").catch(() => ({ videos: held })));
    const release = () => change(held, true, `Released ${counted(held.length, "held-out video")}`);
    fill(
      list,
      held
        .slice(0, NAMED)
        .map((video) => h("a", { href: link("clip", { video, frame: 0 }) }, videoName(video))),
      held.length > NAMED && h("span.quiet", `and ${held.length - NAMED} more`),
      held.length > 0 && h("button.small", { onclick: release }, "Release all"),
    );
  }

  async function onsubmit(event) {
    event.preventDefault();
    const given = name.value.trim();
    if (given && (await change([given], false, `Held out ${given}`))) name.value = "";
  }

  load();
  outbox.addEventListener("answered", load, { signal });
  return h(
    "section.card.hold-out",
    h("h2", "Held-out recordings"),
    h(
      "p.quiet",
      "They never train the detector. Labelled whole, they show how it does on footage it has not seen.",
    ),
    h("form.row", { onsubmit }, name, h("button", "Hold out")),
    list,
  );
}
