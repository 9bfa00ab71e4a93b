// Python can wait for the reader only in browsers that can suspend WebAssembly. The alternatives,
// shared memory and a service worker, are not available on file://.

type Suspension = {
  Suspending: new (wait: () => Promise<number>) => WebAssembly.ImportValue;
  promising(entry: unknown): (argument: number) => Promise<number>;
};

export const suspension =
  typeof WebAssembly === "object" && "Suspending" in WebAssembly
    ? (WebAssembly as unknown as Suspension)
    : undefined;
