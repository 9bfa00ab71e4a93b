"""The pictures in a list of units."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from markupsafe import Markup

from theorylab.model.catalogue import Targets, ToFile
from theorylab.model.lesson import PICTURE_BYTES, Lesson
from theorylab.model.nodes import EmbeddedImage, Image, Trusted
from theorylab.render.assets import Asset

IMAGE = Markup('<img src="{}{}" alt="" loading="lazy" decoding="async">')


def picture_of(unit: Lesson, targets: Targets, files: Mapping[Path, Asset]) -> Asset | str:
    """The unit's best picture, as a file or as SVG. It is "" if the unit has none."""
    for picture in unit.pictures:
        match picture:
            case Trusted(svg):
                return svg
            case EmbeddedImage(name) if len(unit.files[name]) <= PICTURE_BYTES:
                return Asset(name, partial(bytes, unit.files[name]))
            case Image(reference) if isinstance(found := targets[reference], ToFile):
                if found.file.stat().st_size <= PICTURE_BYTES:
                    return files[found.file]
    return ""


def picture_html(picture: Asset | str, root: str) -> Markup:
    return IMAGE.format(root, picture.path) if isinstance(picture, Asset) else Markup(picture)
