"""`make test-arm`: tests on Debian's ARM64 Python 3.13, under qemu-user. Arguments go to pytest."""

import os
import shutil
import sys

from tests.vm.host import CACHE, CHECKOUT, cached, call, debian, need, requirements, unpack, wheels

TESTS = ("tests/rules", "tests/table", "tests/devices", "tests/store")
TOOLS = ("babel", "hypothesis", "pytest", "pytest-timeout", "pytest-xdist")
WHAT_IT_IS = "import platform; print(platform.machine(), *platform.python_version_tuple()[:2])"


def _arm_root(folder, tar):
    call("tar", "-xf", tar, "-C", folder, "--exclude=./dev")  # its dev/ would hide our ptys
    if not (folder / "lib").exists():
        (folder / "lib").symlink_to("usr/lib")


def _arm_venv(folder, root, packages, checkout):
    """Its python is a wrapper, so that subprocesses are ARM64 too."""
    site, python = folder / "lib/python3.13/site-packages", folder / "bin/python"
    unpack(packages, site)
    (site / "obolos.pth").write_text(f"{checkout}/firmware_host\n")
    (folder / "pyvenv.cfg").write_text(f"home = {root}/usr/bin\n")
    python.parent.mkdir()
    program = shutil.which("qemu-aarch64-static")  # the tests' PATH will not have it
    qemu = f'{program} -cpu cortex-a53 -L "{root}" -0 "{python}"'
    python.write_text(f'#!/bin/sh\nexec {qemu} "{root}/usr/bin/python3.13" "$@"\n')
    python.chmod(0o755)


def main(arguments):
    need({"qemu-aarch64-static": "qemu-user-static"})
    wanted = requirements("project", "dependencies")
    for version in ("3.11", "3.13"):
        found = list(wheels("aarch64", version, wanted).glob("*.whl"))
        print(f"Python {version} on aarch64: {len(found)} wheels, and no need of a compiler")
    root = cached(_arm_root, debian("trixie", "arm64", "extract", ("python3.13", "libstdc++6")))
    venv = cached(_arm_venv, root, wheels("aarch64", "3.13", [*wanted, *TOOLS]), CHECKOUT)
    python = venv / "bin/python"
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # compiling takes most of a cold run
    assert call(python, "-c", WHAT_IT_IS).split() == ["aarch64", "3", "13"]
    options = ["-q", "-n", "auto", "-o", f"cache_dir={CACHE}/pytest", "-p", "tests.vm.under_qemu"]
    options += ["--timeout=1800", "--show-capture=no", "--durations=5"]
    options += ["-p", "obolos.pytest_plugin"]  # the package is on the path, but not installed
    options += ["-o", f"testpaths={' '.join(TESTS)}"]
    sys.stdout.flush()
    os.chdir(CHECKOUT)
    os.execv(python, [python, "-m", "pytest", *options, *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
