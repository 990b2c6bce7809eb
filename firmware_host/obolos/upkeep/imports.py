"""The installer's proof that a new version has all that it needs: python -m obolos.upkeep.imports

A wheel may unpack well, and lack a library of the system's.
"""

import pkgutil
from importlib import import_module

import obolos

_LEFT_OUT = ("__main__", "pytest_plugin")  # the first would run, and a Pi has no pytest

if __name__ == "__main__":
    for module in pkgutil.walk_packages(obolos.__path__, "obolos."):
        if not module.name.endswith(_LEFT_OUT):
            import_module(module.name)
