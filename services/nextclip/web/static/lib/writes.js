// The one way in which the page changes the project.

import { newId } from "./api.js";
import { toast } from "./dom.js";
import { outbox } from "./outbox.js";

/** Resolves to the server's response, or to null if it refuses. `what` names the change for a person. */
export async function write(method, request, { what }) {
  const response = await outbox.send(`call/${method}`, { request_id: newId(), ...request }, what);
  if (response) toast(what);
  return response;
}
