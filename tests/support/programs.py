"""The system's programs, which a test can use only if it says so: `@pytest.mark.needs("dot")`.

Each test runs with a PATH of its own, which holds what any Linux has and what the test named. So a
test that would fail on a machine with only Python and make fails on every machine.
"""

import os
import shutil
import sys
from functools import cache
from pathlib import Path
from tempfile import mkdtemp

SYSTEM_PATH = os.environ.get("PATH", "")
# The whole browser does too, but spends seconds on each new window's own toolbars.
CHROMIUM = "chromium-headless-shell or chromium"
_ANY_LINUX = """
    basename cat chmod chown cp cut date dirname echo env false grep head id install kill ln ls make
    mkdir mktemp mv printf readlink rm sed sh sha256sum sleep sort sync tail tee touch tr true uname
"""


@cache
def find(need, path=SYSTEM_PATH):
    """`need` is a program, several with " or " between them, or a file's absolute path."""
    if need.startswith("/"):
        return need if Path(need).exists() else None
    found = (shutil.which(name, path=path) for name in need.split(" or "))
    return next(filter(None, found), None)


@cache
def path_with(needs, parent):
    """A folder of links, to be the whole PATH."""
    folder = Path(mkdtemp(prefix="path-", dir=parent))
    (folder / "python3").symlink_to(sys.executable)
    for program in {*filter(None, map(find, (*_ANY_LINUX.split(), *needs)))}:
        (folder / Path(program).name).symlink_to(program)
    return str(folder)


if __name__ == "__main__":  # For .ci/run, which asks for the PATH of a fresh machine.
    print(path_with((), sys.argv[1]))
