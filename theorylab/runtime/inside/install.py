"""Makes Python notice the packages that interpreter.ts has copied into site-packages."""

import importlib
import site


def notice() -> None:
    importlib.invalidate_caches()
    # Python reads .pth files only at start-up, so process the new ones now.
    site.addsitedir(site.getsitepackages()[0])
