title: </script><b id=x>"'&lt;
macros:
  \Reals: \mathbb{R}
