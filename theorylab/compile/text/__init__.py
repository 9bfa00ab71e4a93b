"""The passes over a lesson's text: its header, blocks, ids, formulas, citations and sections."""
