"""Spares a distribution's linker from going through every known symbol for each compiled module.

It does that to find the few that are still unresolved, and scipy.stats imports a hundred modules.
"""

REWRITES = {
    b"var GOT={};": b"var GOT={},unresolvedSymbols=new Map;",
    b"rtn.required=true}return rtn": (
        b"rtn.required=true}unresolvedSymbols.set(symName,rtn);return rtn"
    ),
    # An unresolved symbol's address is 0, or -1 in newer versions.
    b"for(var[symName,entry]of Object.entries(GOT)){": (
        b"for(var[symName,entry]of unresolvedSymbols){"
        b"if(entry.value!=0&&entry.value!=-1)unresolvedSymbols.delete(symName);"
    ),
}


def with_quick_linker(glue: bytes) -> bytes:
    """Pyodide's JavaScript with that change, or unchanged if its linker is not one that we know."""
    if all(glue.count(before) == 1 for before in REWRITES):
        for before, after in REWRITES.items():
            glue = glue.replace(before, after)
    return glue
