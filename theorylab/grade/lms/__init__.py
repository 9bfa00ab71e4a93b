"""Writes grade tables for an LMS to import, based on the roster that the LMS exports."""
