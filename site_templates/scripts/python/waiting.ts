// Python can wait for the reader where WebAssembly can be suspended. A page on file:// has no
// shared memory and no service worker, which are the other ways.

type Suspension = {
  Suspending: new (wait: () => Promise<number>) => WebAssembly.ImportValue;
  promising(entry: unknown): (argument: number) => Promise<number>;
};

export const suspension =
  typeof WebAssembly === "object" && "Suspending" in WebAssembly
    ? (WebAssembly as unknown as Suspension)
    : undefined;
