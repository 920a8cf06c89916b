// One round of the loop: ask for a clip, answer it, and ask for the next.
//   node round.js ADDRESS LABEL [START:END ...]
import { randomUUID } from "node:crypto";
import { createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import { NextclipService } from "./generated/nextclip/v1/nextclip_pb.js";

const [address, label, ...spans] = process.argv.slice(2);
const nextclip = createClient(NextclipService, createGrpcTransport({ baseUrl: `http://${address}` }));
const token = process.env.NEXTCLIP_TOKEN;
const options = { headers: token ? { authorization: `Bearer ${token}` } : {} };

async function nextTask(minVersion) {
  const { tasks } = await nextclip.select({ labels: [label], minVersion, requestId: randomUUID() }, options);
  console.log(`${tasks[0].video} ${tasks[0].startFrame}:${tasks[0].endFrame} ${tasks[0].reason}`);
  return tasks[0];
}

const task = await nextTask();
const actions = spans.map((span) => span.split(":").map(Number)).map(([startFrame, endFrame]) => ({ startFrame, endFrame }));
const { version } = await nextclip.annotate({ task: task.id, answers: [{ actions }], requestId: randomUUID() }, options);
const next = await nextTask(version); // this ranking has learned from the answer
await nextclip.release({ task: next.id }, options);
