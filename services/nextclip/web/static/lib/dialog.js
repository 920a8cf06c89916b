// A question that must be answered before the page goes on.

import { h } from "./dom.js";
import { appeared } from "./glance.js";

/** Resolves to the text of the button that is pressed, or to null at Cancel. Enter presses the first. */
export function ask(title, content, answers) {
  return new Promise((resolve) => {
    const end = (answer) => {
      dialog.remove();
      resolve(answer);
      if (opener instanceof HTMLElement) opener.focus();
    };
    const onsubmit = (event) => {
      event.preventDefault();
      end(event.submitter.value);
    };
    const buttons = answers.map((value, index) => h(index ? "button" : "button.primary", { value }, value));
    const cancel = h("button", { type: "button", onclick: () => end(null) }, "Cancel");
    const form = h("form", { onsubmit }, h("h2", title), content, h(".row.wrap", buttons, cancel));
    const dialog = h("dialog.card", { onclose: () => end(null), "aria-label": title }, form);
    const opener = document.activeElement;
    document.getElementById("view").firstElementChild.append(dialog);
    dialog.showModal();
    appeared();
  });
}
