"""SVG that runs no script and asks for no file, even when a reader opens it by itself."""
