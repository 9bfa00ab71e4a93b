"""The passes that run a lesson's code cells, and prepare its exercises."""
