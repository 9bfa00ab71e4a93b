// The front page's button, which keeps the course offline or removes the copy.

import { attempt } from "../page/attempt";
import { create, jsonIn, one } from "../page/dom";
import { filled } from "../placeholders";
import { follow, register, root } from "./client";
import { hostsEdition, type State } from "./protocol";

const language = document.documentElement.lang;
const section = one(document, ".keep-offline");
const button = one(section, "[data-keep-offline]");
const discard = one(section, "[data-action=discard]");
const status = one(section, "[role=status]");
const words = jsonIn<Record<string, string>>(section, "[type$=json]");
let offeredBytes = 0;
let last: State = {};

const megabytes = (bytes: number) =>
  `${(bytes / 1e6).toLocaleString(language, { maximumFractionDigits: bytes < 1e7 ? 1 : 0 })} MB`;

function write(target: HTMLElement, key: string, size = 0, done = 0): void {
  const values = { size: megabytes(size), done: megabytes(done) };
  const text = filled(words[`offline_${key}`] ?? "", values);
  // A screen reader repeats a status that is written again.
  if (target.textContent !== text) target.textContent = text;
}

function show(next = last): void {
  last = next;
  const { kept, isWorking, progress, failure } = last;
  const state = kept ? "kept" : isWorking ? "keeping" : failure ? "failed" : "";
  offeredBytes = progress?.total ?? kept?.bytes ?? offeredBytes;
  section.hidden = !state && !offeredBytes;
  button.dataset.keepOffline = state;
  button.onclick = kept || isWorking ? remove : keep;
  write(button, kept ? "remove" : isWorking ? "cancel" : "keep", kept?.bytes ?? offeredBytes);
  discard.hidden = state !== "failed";
  const reason = failure === "full" || failure === "incomplete" ? failure : "interrupted";
  write(status, state === "failed" ? reason : state);
  one(section, "label").hidden = !progress;
  if (!progress) return;
  Object.assign(one(section, "progress"), { max: progress.total, value: progress.done });
  write(one(section, "label span"), "progress", progress.total, progress.done);
}

async function keep(): Promise<void> {
  show({ isWorking: true });
  button.onclick = null; // There is no worker to cancel yet.
  try {
    await register();
  } catch {
    show({});
    const isReachable = typeof (await hostsEdition(root)) !== "string";
    return write(status, isReachable ? "refused" : "interrupted");
  }
  // Otherwise the browser may drop the copy when the disk runs low.
  navigator.storage?.persist?.().catch(() => {});
  await follow("keep", show);
}

async function remove(): Promise<void> {
  await follow("remove", show);
  write(status, "removed");
  button.focus();
}

/** The links are added here, since a page that is opened from a folder may not load a manifest. */
function offerInstalling(): void {
  const link = (rel: string, path = "") => create("link", { rel, href: root + path });
  const manifest = link("manifest", `${language}/app.webmanifest`);
  manifest.crossOrigin = "use-credentials"; // For a host with a login.
  document.head.append(manifest, link("apple-touch-icon", section.dataset.icon));
}

async function start(): Promise<void> {
  offerInstalling();
  if (!attempt(() => navigator.serviceWorker)) return;
  discard.onclick = remove;
  // A copy is shown at once, without waiting for the host.
  const [summary] = await Promise.all([hostsEdition(root), follow("state", show)]);
  if (typeof summary === "string") return;
  offeredBytes = summary.bytes;
  show();
}

// It fails where storage is blocked, and the section then stays hidden.
if (location.protocol.startsWith("http")) start().catch(() => {});
