"""The Jinja2 templates. The author's own override the built-in ones."""

import gzip
import json
import traceback
from base64 import b64encode
from pathlib import Path
from typing import Any

from jinja2 import BytecodeCache, Environment, FunctionLoader, StrictUndefined, TemplateSyntaxError
from markupsafe import Markup

from theorylab.locations import TEMPLATES
from theorylab.model.problems import Problem, SourceError


class Templates:
    def __init__(
        self, source: Path, overrides: dict[str, str], bytecode_cache: BytecodeCache | None = None
    ) -> None:
        self._folder = source / "templates"
        self.overrides = overrides
        self._environment = Environment(
            loader=FunctionLoader(self._load),
            bytecode_cache=bytecode_cache,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.filters["packed"] = _packed
        self._environment.policies["json.dumps_kwargs"] = {
            "ensure_ascii": False,
            "separators": (",", ":"),
        }

    def render(self, template: str, /, **values: Any) -> Markup:
        try:
            return Markup(self._environment.get_template(template).render(values))
        except TemplateSyntaxError as error:
            problem = Problem(str(error.filename), error.lineno, str(error.message))
        except Exception as error:
            frames = reversed(traceback.extract_tb(error.__traceback__))
            own = (x for x in frames if Path(x.filename).is_relative_to(self._folder))
            frame = next(own, None)
            if frame is None:
                raise
            problem = Problem(frame.filename, frame.lineno or 1, f"{type(error).__name__}: {error}")
        raise SourceError([problem])

    def _load(self, name: str) -> tuple[str, str, None] | None:
        if name in self.overrides:
            return self.overrides[name], str(self._folder / name), None
        file = TEMPLATES / name.removeprefix("builtin/")
        return (file.read_text(encoding="utf-8"), str(file), None) if file.is_file() else None


def _packed(value: object) -> str:
    """The value as gzipped JSON in base64, which scripts/python/payload.ts unpacks."""
    return b64encode(gzip.compress(json.dumps(value).encode(), mtime=0)).decode()
