"""Code that runs in Pyodide under Node: one instance for the student, and one for the judge."""
