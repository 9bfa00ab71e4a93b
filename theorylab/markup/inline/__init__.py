"""The second pass: the text of one paragraph, heading or table cell becomes tokens."""
