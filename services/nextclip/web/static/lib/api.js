// Calls to the server. Addresses are relative, so the page also works under a path of an ingress.

export class Failure extends Error {
  constructor(status, kind, message) {
    super(message);
    this.status = status;
    this.kind = kind;
  }

  /** The same call may work later. */
  get passing() {
    return this.status >= 500 || [0, 401, 408, 429].includes(this.status);
  }
}

export const connection = { projectKey: null, onSignedOut: null };
const PATIENCE = 120_000;
const MOST_FAULTS = 5; // a call that keeps breaking the server must not hold up those behind it

export const address = (path, query = {}) => `api/${path}?${new URLSearchParams(query)}`;
export const previewAddress = (kind, video, span) =>
  address(`preview.${kind}`, { video, start: span.start_frame, end: span.end_frame });

export async function fetched(url, options, read) {
  const headers = { "Content-Type": "application/json" };
  if (connection.projectKey) headers["Nextclip-Project-Key"] = connection.projectKey;
  let response;
  try {
    response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE), headers, ...options });
    if (response.ok) return response.status === 204 ? null : await read(response);
  } catch {
    throw new Failure(0, "Unreachable", "The server cannot be reached.");
  }
  const body = await response.json().catch(() => ({}));
  if (response.status === 401) connection.onSignedOut?.(body.message);
  throw new Failure(response.status, body.error, body.message ?? `The server answered ${response.status}.`);
}

const json = (response) => response.json();
export const get = (path, query) => fetched(address(path, query), {}, json);
export const download = (url, options = {}) => fetched(url, options, (response) => response.blob());
export const post = (path, body = {}, options = {}) =>
  fetched(`api/${path}`, { method: "POST", body: JSON.stringify(body), ...options }, json);

/** Calls the gRPC method of that name. The fields of its request and its response are named as in the protos. */
export const call = (method, request = {}, options = {}) => post(`call/${method}`, request, options);

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Tries until it works, fails for good, or `signal` aborts. `onTrouble` hears of each passing failure. */
export async function insist(attempt, signal, onTrouble) {
  for (let delay = 250, faults = 0; ; delay = Math.min(delay * 2, 3000)) {
    try {
      return await attempt();
    } catch (error) {
      if (error.status === 500) faults += 1;
      if (!error.passing || faults === MOST_FAULTS || signal?.aborted) throw error;
      onTrouble?.(error);
      await pause(delay);
    }
  }
}

/** Not `crypto.randomUUID`, which browsers withhold from plain HTTP. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
