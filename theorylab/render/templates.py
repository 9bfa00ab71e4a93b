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

# Authors' copies of the released templates read these names, so each target may leave them out.
RELEASED_VALUES = {"alone": False, "payloads": [], "licences": ""}
RELEASED_SITE_VALUES = {"single_file": False}


class Templates:
    def __init__(
        self,
        source: Path,
        overrides: dict[str, str],
        bytecode_cache: BytecodeCache | None = None,
        stand_ins: dict[str, str] | None = None,
    ) -> None:
        self._source = source
        self._folder = source / "templates"
        self._overrides = overrides
        self._stand_ins = stand_ins or {}
        self._environment = Environment(
            loader=FunctionLoader(self._load),
            bytecode_cache=bytecode_cache,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.globals.update(RELEASED_VALUES)
        self._environment.filters["packed"] = _packed
        self._environment.policies["json.dumps_kwargs"] = {
            "ensure_ascii": False,
            "separators": (",", ":"),
        }

    def with_stand_ins(self, names: dict[str, str]) -> "Templates":
        """The same templates, but with some built-in ones replaced by others."""
        return Templates(self._source, self._overrides, self._environment.bytecode_cache, names)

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
        if name not in self._overrides:
            name = self._stand_ins.get(name.removeprefix("builtin/"), name)
        if name in self._overrides:
            return self._overrides[name], str(self._folder / name), None
        file = TEMPLATES / name.removeprefix("builtin/")
        return (file.read_text(encoding="utf-8"), str(file), None) if file.is_file() else None


def _packed(value: object) -> str:
    """The value as gzipped JSON in base64, which scripts/python/payload.ts unpacks."""
    return b64encode(gzip.compress(json.dumps(value).encode(), mtime=0)).decode()
