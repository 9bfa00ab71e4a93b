"""The passes that run a lesson's Python file, and decide what of it readers get."""
