"""The order of a course's units, and the parts and chapters that they form."""

from dataclasses import dataclass, field

from theorylab.model.frozen import frozen


@dataclass(frozen=True, eq=False)
class Part:
    title: dict[str, str]
    """The title, keyed by language."""


@frozen
class Place:
    """A unit's position in the outline, which all its translations share."""

    position: int
    part: Part | None = None
    depth: int = 0
    """0 for a chapter, 1 for a section of the chapter before it, and so on."""


@frozen
class Outline:
    places: dict[str, Place] = field(default_factory=dict)
    """Each unit's place, keyed by slug. It is empty if the course has no outline."""

    def place(self, slug: str) -> Place:
        """A unit's place. Units that the outline omits come after all those that it lists."""
        return self.places.get(slug) or Place(len(self.places))
