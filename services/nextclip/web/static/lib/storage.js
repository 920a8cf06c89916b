// What the browser keeps for this project and sign-in: `kept` for good and across tabs, `thisTab` across reloads.

import { connection } from "./api.js";
import { toast } from "./dom.js";

function shelf(storage) {
  const full = (name) => `nextclip/${connection.projectKey}/${name}`;
  const matching = (test) =>
    Object.keys(storage)
      .filter(test)
      .sort()
      .map((key) => JSON.parse(storage.getItem(key)));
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
    under: (prefix) => matching((key) => key.startsWith(full(prefix))),
    /** The same, of every project and sign-in that this address has served. */
    everyones: (prefix) => matching((key) => key.split("/").slice(2).join("/").startsWith(prefix)),
    /** Removes the value of that name, whoever's it is. */
    removeAnyones(name) {
      for (const key of Object.keys(storage)) if (key.endsWith(`/${name}`)) storage.removeItem(key);
    },
  };
}

export const kept = shelf(localStorage);
export const thisTab = shelf(sessionStorage);

/** A choice that each tab makes for itself. A new tab starts from the last one made. */
export const choices = {
  get(name) {
    if (thisTab.get(name) === null) thisTab.set(name, { value: kept.get(name) });
    return thisTab.get(name)?.value ?? null;
  },
  set(name, value) {
    thisTab.set(name, { value });
    kept.set(name, value);
  },
};
