"""A kind of contract for import-linter, which pyproject.toml uses."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    """The modules need no library, either themselves or through any module of ours."""

    modules = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        ours = set(self.session_options["root_packages"])
        waiting = [name for top in self.modules for name in (top, *graph.find_descendants(top))]
        chains = {name: [name] for name in waiting}
        while waiting:
            name = waiting.pop()
            package = name.rpartition(".")[0] or name  # its __init__.py runs too
            for imported in {package, *graph.find_modules_directly_imported_by(name)} - {*chains}:
                chains[imported] = [*chains[name], imported]
                waiting.append(imported)
        allowed = ours | sys.stdlib_module_names
        broken = [chain for name, chain in chains.items() if name.split(".")[0] not in allowed]
        return ContractCheck(kept=not broken, metadata={"chains": broken})

    def render_broken_contract(self, check):
        for chain in check.metadata["chains"]:
            output.print_error(" -> ".join(chain))
