"""Imported by the fork server, so that no build has to compile the Python lexer's patterns."""

from theorylab.render.code import code_block

code_block("", "python")
