// What the browser keeps for this project: `kept` for good and across tabs, `thisTab` across reloads.

import { connection } from "./api.js";
import { toast } from "./dom.js";

function shelf(storage) {
  const full = (name) => `nextclip/${connection.projectKey}/${name}`;
  return {
    get: (name) => JSON.parse(storage.getItem(full(name))),
    remove: (name) => storage.removeItem(full(name)),
    set(name, value) {
      try {
        storage.setItem(full(name), JSON.stringify(value));
      } catch {
        toast("The browser's storage is full, so unsaved work would not survive a reload.");
      }
    },
    /** The values whose names start so, in order of name. */
    under: (prefix) =>
      Object.keys(storage)
        .filter((key) => key.startsWith(full(prefix)))
        .sort()
        .map((key) => JSON.parse(storage.getItem(key))),
  };
}

export const kept = shelf(localStorage);
export const thisTab = shelf(sessionStorage);
