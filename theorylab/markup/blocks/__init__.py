"""The first pass: a text's lines become an outline of blocks, whose text is still Markdown."""
