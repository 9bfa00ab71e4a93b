"""What each LMS would make of a table.

The first two follow the rules in Canvas's gradebook_importer.rb and Moodle's load_data.php.
Blackboard's source is closed, so the third follows its manual. Each returns the grades of every
column, by the field that the LMS knows a student by.
"""

import csv
import io
import re


def _rows(file):
    return list(csv.reader(io.StringIO(file.read_text("utf-8-sig"), newline="")))


def _grades(header, rows, first, key):
    assert {len(row) for row in rows} == {len(header)}
    columns = enumerate(header[first:], first)
    return {name: {row[key]: row[place] for row in rows} for place, name in columns}


def canvas(file, enrolled):
    assert not file.read_bytes().startswith(b"\xef\xbb\xbf")
    header, *rows = _rows(file)
    assert len(header) > 3 and "Student" in header[0] and "ID" in header[1]
    known = re.match(
        "(SIS User ID,SIS Login ID,(Integration ID,)?(Root Account,)?|SIS Login ID,)?",
        ",".join(header[2:]),
    )
    first = 3 + known[0].count(",")
    assert "Section" in header[first - 1]
    assert "Points Possible" in rows[0][0]
    assert {row[1] for row in rows[1:]} <= set(enrolled)
    return _grades(header, rows[1:], first, 1)


def moodle(file, enrolled):
    """With students mapped by their address. One that is unknown ends the import."""
    header, *rows = _rows(file)
    key = next(n for n, x in enumerate(rows[0]) if "@" in x)
    assert {row[key] for row in rows} <= set(enrolled)
    grades = _grades(header, rows, key + 1, key)
    values = [x for column in grades.values() for x in column.values()]
    assert all(x in ("", "-") or 0 <= float(x) <= 100 for x in values)
    return grades


def blackboard(file, enrolled):
    assert all(
        re.fullmatch('"[^"]*"(,"[^"]*")*', x) for x in file.read_text("utf-8-sig").splitlines()
    )
    header, *rows = _rows(file)
    key = header.index("Username")
    assert {row[key] for row in rows} <= set(enrolled)
    return _grades(header, rows, header.index("Student ID") + 1, key)
