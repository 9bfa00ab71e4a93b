"""The base class of targets. targets/__init__.py lists them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from theorylab.model.catalogue import Catalogue
from theorylab.render.pages import RenderTools
from theorylab.targets.offline import keepable_files
from theorylab.targets.site import Site, site_files
from theorylab.targets.staging import Files


@dataclass
class Publication:
    """What a build is about to write into its output folder."""

    catalogue: Catalogue
    tools: RenderTools
    files_of: Callable[[Catalogue, RenderTools, str], Site] = site_files
    """Makes the site, as a download holds it."""
    folder_of: Callable[[Catalogue, RenderTools, str], Files] = keepable_files
    """Makes the output folder, which by default adds what a hosted site needs to work offline."""
    download: str = ""
    """The path of the download that the pages offer, if any."""
    added: Site = field(default_factory=dict)
    measured: list[str] = field(default_factory=list)
    """The paths of the files whose sizes the build reports."""

    def files(self) -> Files:
        return {**self.folder_of(self.catalogue, self.tools, self.download), **self.added}


class Target:
    def __init__(self, value: str, out: Path) -> None:
        """Runs before the build starts, so that a bad `value` for the flag is refused at once."""
        self.value = value

    def prepare(self, publication: Publication) -> None:
        """Change what goes into the output folder."""

    def finish(self, publication: Publication) -> None:
        """Write anything that goes elsewhere, once the output folder is written."""
