"""How much one result may hold. Past these, a page would be too large or too slow to use."""

from collections.abc import Mapping


class Limit:
    def __init__(self, most: int, what: str, advice: str) -> None:
        self.most, self.what, self.advice = most, what, advice

    def check(self, count: int) -> None:
        if count > self.most:
            raise ValueError(f"too many {self.what}: the limit is {self.most:,}; {self.advice}")


ITEMS = Limit(500, "items", "put many values in a Table or chart")
SERIES = Limit(1_000, "series, rules and marked points", "draw fewer")
POINTS = Limit(500_000, "points", "draw a sample of them, or a Histogram")
BARS = Limit(10_000, "bars or bins", "use fewer, or Lines")
ROWS = Limit(10_000, "rows", "show the first of them, or a chart")
CELLS = Limit(50_000, "table cells", "show fewer rows or columns")
TEXT = Limit(100_000, "characters in one text", "shorten it")
CHARACTERS = Limit(1_000_000, "characters of text", "show less of it")
MARKS = Limit(10_000, "arrows and error bars", "draw fewer")
IMAGES = Limit(400, "images", "show a sample of them")
PANELS = Limit(36, "panels", "show fewer")
LAYERS = Limit(200, "layers", "put the series of one kind in one layer")
LEVELS = Limit(50, "contour levels", "use fewer, or a Heatmap")
PIXELS = Limit(16_000_000, "pixels in a figure", "give it a smaller figsize")

Sizes = Mapping[Limit, int]


def within(sizes: Sizes) -> Sizes:
    for limit, count in sizes.items():
        limit.check(count)
    return sizes


def added(*parts: Sizes) -> Sizes:
    """Adds up the sizes of several items, and checks the totals against the limits."""
    limits = dict.fromkeys(limit for part in parts for limit in part)
    return within({limit: sum(part.get(limit, 0) for part in parts) for limit in limits})
