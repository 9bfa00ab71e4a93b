"""Every Python of the judges runs this at its start, each student's kernel included.

jsonschema and ipykernel do without these two packages, which take seconds to import.
"""

import sys

sys.modules.update(rfc3987_syntax=None, debugpy=None)
