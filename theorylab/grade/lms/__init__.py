"""Tables for an LMS to import, filled in from the one that it exports."""

from theorylab.grade.lms.systems import SYSTEMS

__all__ = ["SYSTEMS"]
