"""Sites made for one benchmark."""

import subprocess
import sys
from pathlib import Path


def lesson_with(folder: Path, python: str, experiment: str) -> Path:
    """Builds a lesson that is one experiment of this Python, and returns its page."""
    source, site = folder / experiment / "source", folder / experiment / "site"
    source.mkdir(parents=True)
    (source / "lesson.py").write_text(python)
    (source / "lesson.md").write_text(f"# {experiment}\n\n::: experiment {experiment}\n:::\n")
    command = [sys.executable, "-m", "theorylab", "build", str(source), "--out", str(site)]
    subprocess.run(command, check=True, stdout=sys.stderr)
    return site / "en/lesson.html"
