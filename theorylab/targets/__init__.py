"""The output formats. The folder is always written, and flags add other targets."""

# Each entry has the flag, the class in this package, the flag's metavar if any, and its help.
# Targets take effect in this order.
TARGETS = [
    ("--single-file", "single_files:SingleFiles", "", "make each lesson one file that works alone"),
    ("--zip", "archive:Archive", "", "also offer the site as a download"),
    ("--scorm", "scorm_file:ScormFile", "FILE", "also write a SCORM 1.2 package, for an LMS"),
]
