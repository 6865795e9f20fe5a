import doctest
import pkgutil
from importlib import import_module

import solver


def test_the_examples_in_the_docstrings_are_true():
    names = [module.name for module in pkgutil.walk_packages(solver.__path__, "solver.")]
    results = [doctest.testmod(import_module(name)) for name in names]
    assert sum(result.attempted for result in results) > 20
    assert not any(result.failed for result in results)
