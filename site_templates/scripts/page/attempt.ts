/** Returns undefined if `work` throws, as blocked storage or a window of another origin does. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
