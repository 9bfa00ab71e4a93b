"""What a course is published as: a folder, a zip, single files or a SCORM package.

All are made from the one list of files in site.py.
"""
