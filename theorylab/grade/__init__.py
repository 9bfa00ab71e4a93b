"""Grades a folder of hand-in files against the course. docs/guide/grading.md gives the rules."""
