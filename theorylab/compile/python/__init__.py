"""The passes that run a lesson's Python file, and decide which parts of it are published."""
