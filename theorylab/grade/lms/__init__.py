"""Writes grade tables for an LMS to import, based on the roster that the LMS exports."""

from theorylab.grade.lms.systems import SYSTEMS

__all__ = ["SYSTEMS"]
