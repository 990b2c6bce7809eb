"""The developer's machine: its tools, its sources of packages, and a cache of what is slow."""

import fcntl
import hashlib
import inspect
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
CACHE = Path(os.environ.get("OBOLOS_VM_CACHE", CHECKOUT / "build/vm")).absolute()
PATH = f"{os.environ['PATH']}:/usr/sbin"


class HostError(Exception):
    """This machine lacks something. The message says what."""


def call(*command, **options):
    """Run a program, and give what it printed."""
    words, environment = [str(word) for word in command], os.environ | {"PATH": PATH}
    return subprocess.run(
        words, check=True, stdout=subprocess.PIPE, text=True, env=environment, **options
    ).stdout


def need(packages):
    """Given Debian's package for each program, install what is absent, or name it if not root."""
    absent = sorted({packages[name] for name in packages if not shutil.which(name, path=PATH)})
    if absent and os.geteuid() != 0:
        raise HostError(f"first run: sudo apt-get install {' '.join(absent)}")
    if absent:
        call("apt-get", "update")
        call("apt-get", "install", "--yes", "--no-install-recommends", *absent)


def cached(build, *arguments):
    """A folder that `build(folder, *arguments)` has filled, now or earlier with the same code."""
    key = hashlib.sha256(repr((inspect.getsource(build), arguments)).encode()).hexdigest()
    folder = CACHE / f"{build.__name__.strip('_')}-{key[:12]}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".state").open("a+") as state:
        fcntl.flock(state, fcntl.LOCK_EX)  # checkouts may share a cache
        state.seek(0)
        if not (state.read() and folder.is_dir()):
            print(f"Building {folder}", flush=True)
            state.truncate(0)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder, *arguments)
            state.write("whole")
    return folder


def debian(suite, architecture, variant, packages, *options):
    """A tar file of a Debian system, from the mirror that this machine's apt uses."""
    need({"mmdebstrap": "mmdebstrap"})
    wanted = (f"--arch={architecture}", f"--variant={variant}", f"--include={','.join(packages)}")
    return cached(_debian, suite, *wanted, *options) / "root.tar"


def _debian(folder, suite, *options):
    known = call("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not (mirror := os.environ.get("MIRROR") or next(iter(known), None)):
        raise HostError("apt knows no Debian mirror: run apt-get update, or set MIRROR")
    source = f"deb {mirror} {suite} main"
    call("mmdebstrap", "--quiet", *options, suite, folder / "root.tar", source)


def requirements(*keys):
    """A list from pyproject.toml."""
    found = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    for key in keys:
        found = found[key]
    return found


def wheels(processor, python, wanted):
    """A folder of wheels for another machine. It fails if anything there would need a compiler."""
    return cached(_wheels, processor, python, sorted(wanted))


def _wheels(folder, processor, python, wanted):
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    # nfcpy needs pyDes, which is pure Python but published only as source.
    call(*pip, "wheel", "--no-deps", "--wheel-dir", folder, "pyDes")
    glibcs = ["2014", *(f"_2_{minor}" for minor in range(17, 37))]  # up to Bookworm's
    target = [f"--platform=manylinux{glibc}_{processor}" for glibc in glibcs]
    target = [f"--platform={processor}"] if processor.startswith("win") else target
    target += [f"--python-version={python}", "--only-binary=:all:"]
    call(*pip, "download", "--dest", folder, "--find-links", folder, *target, *wanted)


def unpack(packages, site):
    """Install a folder of wheels, whatever machine they are for."""
    for wheel in packages.glob("*.whl"):
        with zipfile.ZipFile(wheel) as files:
            files.extractall(site)
