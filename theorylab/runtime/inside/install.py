"""Makes Python notice the packages that interpreter.ts has copied into site-packages."""

import site
import sys


def notice() -> None:
    # importlib.invalidate_caches would also read the standard library's zip, once for each package.
    sys.path_importer_cache.clear()
    # Python reads .pth files only at start-up, so process the new ones now.
    site.addsitedir(site.getsitepackages()[0])
