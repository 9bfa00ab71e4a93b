from contextlib import closing

import pytest

from theorylab.runtime import prepare


@pytest.fixture(scope="module")
def python():
    with closing(prepare().process()) as process:
        yield process
