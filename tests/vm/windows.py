"""`make test-windows`: tests on Python for Windows, under Wine. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys
from tempfile import TemporaryDirectory
from unittest.mock import patch

from obolos.emulator.hardware.rig import Rig, Seat
from obolos.emulator.pieces import BLANKS
from obolos.system import jacks
from tests.vm.host import (
    CHECKOUT,
    HostError,
    cached,
    call,
    debian,
    need,
    requirements,
    unpack,
    wheels,
)

PYTHON = "3.11"
TOOLS = ("colorama", "pytest", "pytest-timeout", "tzdata")  # pip goes by this machine's markers
# In namespaces of its own, so that no process or mount outlives it, with no network but loopback.
ENTER = """
    root=$1 python=$2 site=$3 checkout=$4 reader=$5; shift 5
    mount --rbind /dev "$root/dev"; mount -t proc proc "$root/proc"
    mount --bind "$python" "$root/python"; mount --bind "$site" "$root/site"
    mount --bind "$checkout" "$root/obolos"
    ip link set lo up
    unshare --root "$root" wineboot
    ln -sf "$reader" "$root/root/.wine/dosdevices/com33"
    exec unshare --root "$root" --wd /obolos wine /python/python.exe "$@"
"""
WINE = {
    "HOME": "/root",
    "LANG": "C.UTF-8",
    "PATH": "/usr/sbin:/usr/bin:/sbin:/bin",
    "PYTHONPATH": r"Z:\obolos\firmware_host;Z:\site",
    "PYTHONPYCACHEPREFIX": r"Z:\tmp\bytecode",
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",  # NumPy aborts on Wine's own ucrtbase
    "XDG_RUNTIME_DIR": "/tmp",
    "WINEPATH": r"Z:\python\Library\bin",
}


def _wine_root(folder, tar):
    call("tar", "-xf", tar, "-C", folder, "--exclude=./dev/*", "--no-same-owner")
    for name in ("python", "site", "obolos"):
        (folder / name).mkdir()


def _windows_python(folder, version):
    folder.rmdir()  # micromamba makes it
    source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
    call(
        "micromamba", "create", "--yes", "--quiet", "--prefix", folder, *source, f"python={version}"
    )


def _windows_site(folder, packages):
    unpack(packages, folder)


def main(arguments):
    if not shutil.which("micromamba"):
        raise HostError("first install micromamba, which fetches Python for Windows")
    need({"ip": "iproute2"})
    wanted = [each for each in requirements("project", "dependencies") if "linux" not in each]
    root = cached(_wine_root, debian("trixie", "amd64", "essential", ("wine", "wine64")))
    site = cached(_windows_site, wheels("win_amd64", PYTHON, [*wanted, *TOOLS]))
    folders = (root, cached(_windows_python, PYTHON), site, CHECKOUT)
    apart = ("unshare", "--map-root-user", "--mount", "--net", "--pid", "--fork", "--kill-child")
    pytest = ("-m", "pytest", "-v", "--noconftest", "-p", "no:cacheprovider", "--timeout=1800")
    # One reader stays on this side, as COM33. Wine sets its rate in a way that a pty cannot tell.
    with (
        TemporaryDirectory() as wires,
        patch.object(jacks._Pty, "runs_at", return_value=True),
        Rig(wires, install=False) as rig,
    ):
        rig.pockets[Seat.NEAR].drop(BLANKS[0])
        enter = ("sh", "-ec", ENTER, "-", *folders, os.path.realpath(rig.ports[Seat.NEAR]))
        return subprocess.call(
            [*apart, *enter, *pytest, "tests/vm/on_windows.py", *arguments], env=WINE
        )


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
