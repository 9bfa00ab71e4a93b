"""The kinds of question, stable ids for questions and cells, and the withholding of answers."""
