"""The registry of blocks. docs/developers/extending.md explains how to add one."""

from importlib import import_module

from theorylab.compile.block import Block

FILES = [
    "captioned",
    "cell",
    "checks",
    "contents",
    "dropdown",
    "experiment",
    "figure",
    "hints",
    "pasted",
    "prose",
    "question",
    "source",
    "stepper",
    "tabs",
]

BY_NAME: dict[str, type[Block]] = {
    name: kind
    for file in FILES
    for kind in vars(import_module(f"{__name__}.{file}")).values()
    if isinstance(kind, type) and issubclass(kind, Block)
    for name in kind.names
}
"""Every block class in FILES, by the names that authors write."""
