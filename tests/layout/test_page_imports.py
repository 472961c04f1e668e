"""The modules of the web page do not import one another in a circle."""

import graphlib
import re

from program import ROOT

# An import of types alone leaves nothing in the program, but in the views it counts too.
IMPORT = re.compile(r'(?m)^import (type )?[^;]*?from "(\.[^"]*)";')


def test_the_page_has_no_circle_of_imports():
    source = ROOT / "web/src"
    imports = {
        file.with_suffix(""): {
            (file.parent / name).resolve()
            for type_only, name in IMPORT.findall(file.read_text())
            if not type_only or file.is_relative_to(source / "views")
        }
        for file in source.resolve().rglob("*.ts*")
    }
    order = list(graphlib.TopologicalSorter(imports).static_order())  # raises CycleError, which names the circle
    assert set(order) == set(imports) and len(order) > 30
