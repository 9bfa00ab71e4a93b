// Turns the payloads into a Python that answers calls: the same in a browser and under Node.

import { extract } from "./archive";
import { addDevice, addPlaceholder, type Files } from "./files";
import type { Call } from "./protocol";
import type { Host, Started } from "./start";
import { startStock } from "./stock";
import { startTrimmed } from "./trimmed";

const LESSON = "/lesson";
// After this many reruns for missing data files, all the remaining files are loaded at once.
const REPEATS_FOR_DATA = 3;

export class Interpreter {
  /** For each data file that is not loaded yet, the function that gives it its content. */
  private absent = new Map<string, (content: Uint8Array) => void>();
  private missed = new Set<string>();

  static async start(host: Host): Promise<Interpreter> {
    const { lockPackages, wheels, data } = host.manifest;
    const python = await (lockPackages ? startStock : startTrimmed)(host);
    const interpreter = new Interpreter(host, python);
    if (wheels.length) await interpreter.install(wheels);
    addDevice(python.files, "/dev/events", host.onEvent);
    for (const [path, size] of Object.entries(data)) {
      const onOpen = () => interpreter.missed.add(path);
      interpreter.absent.set(path, addPlaceholder(python.files, `${LESSON}/${path}`, size, onOpen));
    }
    host.onStage("libraries");
    await python.execute("from _theorylab import session");
    host.onStage(null);
    return interpreter;
  }

  private constructor(
    private host: Host,
    private python: Started,
  ) {}

  get files(): Files {
    return this.python.files;
  }

  /** Returns a call's JSON reply. A repeatable call is rerun once what it lacked has loaded. */
  async answer(call: Call): Promise<string> {
    if (!call.repeatable) await this.preload();
    for (let repeats = 0; ; repeats++) {
      const reply = await this.attempt(call);
      if (this.missed.size) {
        await this.addData([...(repeats < REPEATS_FOR_DATA ? this.missed : this.absent.keys())]);
      } else if (reply) return reply;
      if (!reply) await this.addExtras();
      // Forgets the author's modules, which may have half run or taken an `except` branch.
      await this.python.execute("session.runner.forget()");
      this.host.onStage(null);
    }
  }

  /** Loads all that would otherwise wait until it is needed. */
  async preload(): Promise<void> {
    if (!this.python.addExtras && !this.absent.size) return;
    await this.addExtras();
    await this.addData([...this.absent.keys()]);
    this.host.onStage(null);
  }

  /** Runs a call once, through files that theorylab/runtime/inside/session.py reads and writes. */
  private async attempt({ entry, argument, asks }: Call): Promise<string> {
    const { files, execute } = this.python;
    this.missed.clear();
    files.writeFile("/tmp/request", argument);
    try {
      await execute(`session.answer(${entry ? JSON.stringify(entry) : "None"})`, asks);
    } catch (error) {
      if (this.missed.size) return "null";
      throw error;
    }
    return files.readFile("/tmp/reply", { encoding: "utf8" });
  }

  private async install(wheels: string[]): Promise<void> {
    const { host, python } = this;
    await this.addExtras();
    host.onStage("packages");
    for (const wheel of wheels) extract(await host.load(wheel), python.files, python.sitePackages);
    await python.execute("from _theorylab import install; install.notice()");
  }

  private async addExtras(): Promise<void> {
    const { host, python } = this;
    if (!python.addExtras) return;
    host.onStage("extras");
    await python.addExtras(await host.load("extras"));
    python.addExtras = undefined;
  }

  private async addData(paths: string[]): Promise<void> {
    if (paths.length) this.host.onStage("data");
    const add = async (path: string) => {
      this.absent.get(path)?.(await this.host.load(`data/${path}`));
      this.absent.delete(path);
    };
    await Promise.all(paths.map(add));
  }
}
