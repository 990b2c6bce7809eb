# shellcheck shell=bash
# What arm.sh and boot.sh share. Debian and Python packages come from wherever this machine's
# own apt and pip are set to look.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
PYTHON=${PYTHON:-$PWD/.venv/bin/python}
SUITE=trixie

say() { printf '[%4ds] %s\n' "$SECONDS" "$*"; }
die() { echo "error: $*" >&2; exit 1; }

# need PROGRAM:PACKAGE...: installs what is absent if we are root, and otherwise names it.
need() {
    local pair absent=()
    [ -x "$PYTHON" ] || die "there is no $PYTHON: run 'make test' once, or set PYTHON"
    for pair; do
        PATH=$PATH:/usr/sbin command -v "${pair%%:*}" >/dev/null || absent+=("${pair##*:}")
    done
    [ ${#absent[@]} -eq 0 ] && return
    [ "$(id -u)" -eq 0 ] || die "first run: sudo apt-get install ${absent[*]}"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${absent[@]}"
}

mirror() {
    local found
    # shellcheck disable=SC2016  # apt expands it
    found=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    [ -n "$found" ] || die "apt knows no Debian mirror: run apt-get update, or set MIRROR"
    echo "deb $found $SUITE main"
}

# cached DIR KEY BUILDER: runs BUILDER in an empty DIR, unless it last succeeded with this KEY
# and the same code.
cached() {
    local stamp
    stamp=$({ echo "$2"; declare -f "$3"; } | sha256sum)
    [ "$(cat "$1.stamp" 2>/dev/null)" = "$stamp" ] && return
    say "Building $1"
    rm -rf --one-file-system "$1" "$1.stamp"
    mkdir -p "$1"
    "$3" "$1"
    echo "$stamp" >"$1.stamp"
}

# requirements TABLE KEY: a list from pyproject.toml, one a line.
requirements() {
    "$PYTHON" -c 'import sys, tomllib
print(*tomllib.load(open("pyproject.toml", "rb"))[sys.argv[1]][sys.argv[2]], sep="\n")' "$@"
}

# pyDes, which nfcpy needs, is published as source only. It is one file of pure Python, so pip
# makes its wheel with no compiler; pure_wheel fails if that ever changes.
pure_wheel() {
    "$PYTHON" -m pip wheel --quiet --no-deps --wheel-dir "$1" pyDes
    compgen -G "$1/py[dD]es-*-none-any.whl" >/dev/null || die "pyDes is no longer pure Python"
}

# wheels DIR ARCH PYTHON_VERSION REQUIREMENT...: resolves to wheels alone, or fails.
wheels() {
    local dir=$1 arch=$2 version=$3 glibc platforms=()
    shift 3
    # Bookworm has glibc 2.36.
    for glibc in 2014 _2_{17..36}; do platforms+=(--platform "manylinux${glibc}_$arch"); done
    pure_wheel "$dir"
    "$PYTHON" -m pip download --quiet --dest "$dir" --find-links "$dir" --only-binary :all: \
        --python-version "$version" "${platforms[@]}" "$@"
}
