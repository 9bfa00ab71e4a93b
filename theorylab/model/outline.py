"""The order of a course's units, and the parts and chapters that they form."""

from dataclasses import dataclass, field

from theorylab.model.frozen import frozen


@dataclass(frozen=True, eq=False)
class Part:
    title: dict[str, str]
    """By language, as the course's title is."""


@frozen
class Place:
    """Where a unit stands in the outline. All its translations stand there."""

    position: int
    part: Part | None = None
    depth: int = 0
    """0 for a chapter, 1 for a section of the chapter before it, and so on."""


@frozen
class Outline:
    places: dict[str, Place] = field(default_factory=dict)
    """By slug. It is empty if the course states no order."""

    def place(self, slug: str) -> Place:
        """A unit that the outline leaves out comes after all that it names."""
        return self.places.get(slug) or Place(len(self.places))
