#!/bin/bash
# Runs the tests of rules, table, devices and store on Debian's ARM64 Python 3.13 under qemu-user,
# and checks that the run-time dependencies resolve to aarch64 wheels for 3.11 and 3.13.
# Arguments replace the list of tests. Downloads are kept in build/arm: delete it to start afresh.
set -euo pipefail
# shellcheck source=tests/systemd/debian.sh
. "$(dirname "$0")/debian.sh"
need mmdebstrap:mmdebstrap qemu-aarch64-static:qemu-user-static
BUILD=$PWD/build/arm
mapfile -t RUNTIME < <(requirements project dependencies)
TOOLS=(hypothesis pytest pytest-timeout pytest-xdist)

arm_root() {
    mmdebstrap --quiet --variant=extract --arch=arm64 --include=python3.13,libstdc++6 \
        "$SUITE" - "$(mirror)" | tar -x -C "$1" --exclude=./dev  # its dev/ would hide our ptys
    [ -e "$1/lib" ] || ln -s usr/lib "$1/lib"
}
wheels_311() { wheels "$1" aarch64 3.11 "${RUNTIME[@]}"; }
wheels_313() { wheels "$1" aarch64 3.13 "${RUNTIME[@]}"; }

# A virtual environment whose python is a wrapper, so that subprocesses are ARM64 too.
environment() {
    local wheel site=$1/lib/python3.13/site-packages
    mkdir -p "$1/bin" "$1/tools" "$site"
    wheels "$1/tools" aarch64 3.13 "${TOOLS[@]}"
    for wheel in "$BUILD"/wheels-3.13/*.whl "$1"/tools/*.whl; do
        "$PYTHON" -m zipfile --extract "$wheel" "$site"
    done
    echo "$PWD/firmware_host" >"$site/obolos.pth"
    echo "home = $BUILD/root/usr/bin" >"$1/pyvenv.cfg"
    printf '#!/bin/sh\nexec qemu-aarch64-static -cpu cortex-a53 -L "%s" -0 "%s" "%s" "$@"\n' \
        "$BUILD/root" "$1/bin/python" "$BUILD/root/usr/bin/python3.13" >"$1/bin/python"
    chmod +x "$1/bin/python"
}

cached "$BUILD/root" "$SUITE" arm_root
cached "$BUILD/wheels-3.11" "${RUNTIME[*]}" wheels_311
cached "$BUILD/wheels-3.13" "${RUNTIME[*]}" wheels_313
cached "$BUILD/venv" "$PWD ${RUNTIME[*]} ${TOOLS[*]}" environment
for version in 3.11 3.13; do
    found=("$BUILD/wheels-$version"/*.whl)
    say "Python $version on aarch64: ${#found[@]} wheels (pyDes's is made from its pure source)"
done

unset PYTHONDONTWRITEBYTECODE  # compiling takes most of a cold run
"$BUILD/venv/bin/python" -c 'import platform, sys
print(platform.machine(), sys.version)
assert (platform.machine(), sys.version_info[:2]) == ("aarch64", (3, 13))'
[ $# -gt 0 ] || set -- tests/rules tests/table tests/devices tests/store
"$BUILD/venv/bin/python" -m pytest -q -n "${JOBS:-auto}" -o cache_dir="$BUILD/pytest" \
    -p tests.systemd.under_qemu --timeout 1800 --show-capture=no --durations 5 "$@"
say "Passed on ARM64"
