id: cells
macros:
  \R: \mathbb{R}
