"""Marks a folder of hand-in files from the course's source. docs/guide/grading.md gives the rules."""
