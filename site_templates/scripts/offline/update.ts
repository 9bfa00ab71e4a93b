// Brings the copy up to the host's edition, one attempt at a time.

import { download, Failed, fetchEdition, type Job } from "./download";
import { type Failure, hostsEdition, pause } from "./protocol";
import { root, worker } from "./scope";
import { erase, exists, FILES, idsOf, keyOf, note, read, write } from "./store";

// Milliseconds for which a page waits for an update, before it opens from the old copy.
const PATIENCE = 3000;

class Update implements Job {
  private readonly stopper = new AbortController();
  readonly signal = this.stopper.signal;
  progress: Job["progress"];
  failure: Failure | undefined;
  isWorking = true;
  /** Resolves when a page should wait no longer. */
  readonly awaited: Promise<unknown>;
  readonly ended: Promise<unknown>;

  /** With `isAsked`, it tries an edition that did not fit before, and looks for lost files. */
  constructor(isAsked: boolean, previous?: Update) {
    const outcome = Promise.resolve(previous?.ended)
      .then(() => this.run(isAsked))
      .catch((error) => {
        this.failure = error instanceof Failed ? error.reason : "interrupted";
      })
      .then(() => {
        this.isWorking = false;
        this.progress = undefined;
      });
    this.awaited = Promise.race([outcome, pause(PATIENCE)]);
    // After a failure the new files stay, so that the next attempt goes on from them.
    this.ended = outcome.then(() => (this.failure ? undefined : this.tidy(false))).catch(() => {});
  }

  cancel(): Promise<unknown> {
    this.stopper.abort();
    return this.ended;
  }

  private async run(isAsked: boolean): Promise<void> {
    if (!(await exists())) return;
    const cancelled = new Promise<Failure>((resolve) =>
      this.signal.addEventListener("abort", () => resolve("interrupted")),
    );
    const summary = await Promise.race([hostsEdition(root), cancelled]);
    if (typeof summary === "string") throw new Failed(summary);
    const { id, bytes } = summary;
    const old = await read("current");
    if (!isAsked && id === old?.id) return;
    if (!isAsked && id === (await read("full"))) throw new Failed("full");
    try {
      const edition = await fetchEdition(id, this);
      await write(`edition/${id}`, edition);
      await download(edition, this);
      // Pages that were open before the course was kept have no record yet.
      for (const tab of old ? await worker.clients.matchAll() : [])
        if ((await read(`tab/${tab.id}`)) === undefined) await note(`tab/${tab.id}`, old?.id ?? "");
      await erase("full");
      await write("current", { id, bytes, time: Date.now() });
      if (!old) await worker.clients.claim();
    } catch (error) {
      if ((error as Error).name !== "QuotaExceededError") throw error;
      await this.tidy(true); // The reader's work needs the space more.
      await note("full", id);
      throw new Failed("full");
    }
  }

  /** Deletes the editions that no page uses, and the files that only they had. */
  private async tidy(isForced: boolean): Promise<void> {
    if (!(await exists())) return;
    const used = new Set([(await read("current"))?.id]);
    for (const tab of await idsOf("tab")) {
      if (await worker.clients.get(tab)) used.add(await read(`tab/${tab}`));
      else await erase(`tab/${tab}`);
    }
    const unused = (await idsOf("edition")).filter((id) => !used.has(id));
    if (!unused.length && !isForced) return;
    const needed = new Set<string>();
    for (const id of used) {
      const edition = await read(`edition/${id}`);
      for (const path of Object.keys(edition?.files ?? {})) needed.add(keyOf(path, edition));
    }
    const files = await caches.open(FILES);
    for (const key of await files.keys()) if (!needed.has(key.url)) await files.delete(key);
    for (const id of unused) await erase(`edition/${id}`);
  }
}

let last: Update | undefined;

/** Starts an update, or joins the one that is under way. */
export function update(isAsked = false): Update {
  if (!last?.isWorking) last = new Update(isAsked, last);
  return last;
}

/** The last update. A worker that the browser ended midway has none, and so resumes. */
export const lastUpdate = () => last ?? update();
