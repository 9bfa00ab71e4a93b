// Detects peeking: changing a fixed parameter by hand after seeing the results for a sample.

import { TabMemory } from "../page/tab-memory";
import type { Field, Values } from "./controls/field";
import type { Fields } from "./fields";

/** A sample is the seeds' values. A choice is a sample and the value of one fixed parameter. */
export class Samples {
  private seen: Set<string>;
  /** The choices that were made before their sample was seen. */
  private declared: Set<string>;
  /** The current choices that were made after their sample was seen. */
  private peeked: string[];
  private memory: TabMemory<Record<"seen" | "declared" | "peeked", string[]>>;

  constructor(
    private fields: Fields,
    key: string,
  ) {
    this.memory = new TabMemory("samples", key);
    const { seen, declared, peeked = [] } = this.memory.get() ?? {};
    [this.seen, this.declared, this.peeked] = [new Set(seen), new Set(declared), peeked];
    this.declare(fields.defaults);
  }

  /** Records values as chosen without peeking, such as the defaults or those of a prompt. */
  declare(values: Values): void {
    this.seen.add(this.sample(values));
    for (const [, choice] of this.choices(values)) this.declared.add(choice);
  }

  /** Declares the page's opening values, unless the reader reached them by peeking earlier. */
  arriveAt(values: Values): void {
    const isOwnDoing = this.choices(values).some(([, choice]) => this.peeked.includes(choice));
    if (!isOwnDoing) this.declare(values);
  }

  /** Notes that the reader is looking at these values, and returns the fields set by peeking. */
  look(values: Values): Field[] {
    if (!this.seen.has(this.sample(values))) this.declare(values);
    const choices = this.choices(values);
    const peeks = choices.filter(([, choice]) => !this.declared.has(choice));
    this.peeked = peeks.map(([, choice]) => choice);
    if (choices.length > 0)
      this.memory.set({ seen: [...this.seen], declared: [...this.declared], peeked: this.peeked });
    return peeks.map(([field]) => field);
  }

  /** Draws new seeds: short enough to read out to a class, but unlikely to repeat by chance. */
  fresh(): Values {
    const draw = () => Math.floor(Math.random() * 1_000_000);
    return Object.fromEntries(this.seeds().map((name) => [name, draw()]));
  }

  private seeds(): string[] {
    return this.fields.list.flatMap(({ control }) => (control.kind === "seed" ? control.name : []));
  }

  private sample(values: Values): string {
    return this.seeds()
      .map((name) => values[name])
      .join();
  }

  private choices(values: Values): [Field, string][] {
    const sample = this.sample(values);
    return this.fields
      .with(values)
      .filter(([{ control }]) => sample && control.fixed)
      .map(([field, value]) => [field, `${sample} ${field.control.name}=${field.format(value)}`]);
  }
}
