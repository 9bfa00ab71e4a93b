"""Runs each site_templates/tests/**/*.test.ts under Node's own test runner."""

import subprocess

import pytest

from theorylab.locations import SITE_TEMPLATES
from theorylab.toolchain import bundle, node

FILES = sorted(SITE_TEMPLATES.glob("tests/**/*.test.ts"))


@pytest.mark.parametrize("entry", [x.relative_to(SITE_TEMPLATES).as_posix() for x in FILES])
def test_typescript(entry):
    command = [node(), "--test-reporter=tap", bundle(entry, platform="node")]
    finished = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    assert "\nok 1 " in finished.stdout
