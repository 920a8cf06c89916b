"""`lint-imports` holds the packages' layers. This holds the files within them."""

import graphlib

import grimp


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("al_core", "nextclip", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}

    order = list(graphlib.TopologicalSorter(imports).static_order())  # a CycleError names the files

    assert order.index("nextclip.runtime.workspace") < order.index("nextclip.operations.dispatch")
