"""Adapts a distribution's linker to linking each compiled module when it is imported."""

# For each module, it would go through all known symbols to find the few that are unresolved.
QUICK = {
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
# The older `loadPackage` lets a symbol stay undefined, so an import has to allow that too.
ALLOWS_UNDEFINED = b"allowUndefined:!0"
LENIENT = {b"if(!value&&!entry.required){continue}": b"if(!value){continue}"}


def adapted(glue: bytes) -> bytes:
    """Pyodide's JavaScript with those changes. A linker that we do not know is left as it is."""
    for rewrites in (QUICK, LENIENT if ALLOWS_UNDEFINED in glue else {}):
        if all(glue.count(before) == 1 for before in rewrites):
            for before, after in rewrites.items():
                glue = glue.replace(before, after)
    return glue
