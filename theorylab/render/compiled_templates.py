"""Caches Jinja2's compiled templates, since compiling them takes longer than rendering a page."""

from jinja2.bccache import Bucket, BytecodeCache

from theorylab.memo import Memo


class CompiledTemplates(BytecodeCache):
    """Jinja2 itself checks that the template's text and Python's version are the same."""

    def __init__(self, memo: Memo, version: str) -> None:
        self._memo = memo
        self._version = version

    def load_bytecode(self, bucket: Bucket) -> None:
        if stored := self._memo.get(f"template {bucket.key}", self._version):
            bucket.bytecode_from_string(stored)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._memo.put(f"template {bucket.key}", self._version, bucket.bytecode_to_string())
