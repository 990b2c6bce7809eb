"""Packages with nothing much in them, for a pip that has no network."""

import io
import tarfile
import zipfile

_PROJECT = b'[build-system]\nrequires=["setuptools"]\nbuild-backend="locked_backend"'
_BACKEND = """
import glob, shutil
def build_wheel(folder, config_settings=None, metadata_directory=None):
    [name] = glob.glob("*.whl")
    shutil.copy(name, folder)
    return name
"""


def wheel(folder, name, tag="py3-none-any", files=None, needs=()):
    path, info = folder / f"{name}-1.0-{tag}.whl", f"{name}-1.0.dist-info"
    folder.mkdir(parents=True, exist_ok=True)
    about = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1.0"]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            f"{info}/METADATA", "\n".join([*about, *(f"Requires-Dist: {n}" for n in needs), ""])
        )
        archive.writestr(
            f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n"
        )
        archive.writestr(f"{info}/RECORD", "")
        for member, text in (files or {}).items():
            archive.writestr(member, text)
    return path


def builder(folder):
    """Stands in for setuptools. No other can build what `source_only` makes."""
    return wheel(folder, "setuptools", files={"locked_backend.py": _BACKEND})


def source_only(folder, name):
    """A source distribution, whose build gives a wheel."""
    built = wheel(folder, name)
    files = {
        built.name: built.read_bytes(),
        "pyproject.toml": _PROJECT,
    }
    built.unlink()
    with tarfile.open(path := folder / f"{name}-1.0.tar.gz", "w:gz") as archive:
        for member, data in files.items():
            entry = tarfile.TarInfo(f"{name}-1.0/{member}")
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return path
