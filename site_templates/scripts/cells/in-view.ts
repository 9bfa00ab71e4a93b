// Tells an output's element when it comes into view, and when it leaves.

export type Watched = HTMLElement & { seen(isInView: boolean): void };

export const inView = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) (target as Watched).seen(isIntersecting);
});
