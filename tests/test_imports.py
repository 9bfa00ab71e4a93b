"""import-linter holds the order of the packages, and this holds that of the files in them."""

from graphlib import TopologicalSorter

import grimp


def test_no_module_imports_itself_through_others_even_for_types():
    graph = grimp.build_graph("theorylab", "pycore", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "theorylab.builder" in imports["theorylab.commands"]
    # This raises a CycleError that names the modules.
    assert set(TopologicalSorter(imports).static_order()) == graph.modules
