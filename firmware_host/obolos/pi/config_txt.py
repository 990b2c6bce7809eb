"""config.txt, by the rules in Raspberry Pi's documentation.

- A line ends at its 98th character, and of two lines that set one thing the later holds.
- `include FILE` stands for that file's lines, filters and all.
- A [filter] replaces the last of its kind and adds to the others, until [all].
- A `dtparam` belongs to the overlay above it if that has such a parameter, else to the board.

Some filters depend on a monitor, a serial number or a pin. Lines under those may be obeyed, so
they count as a danger, and are never counted on.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from obolos.pi.boards import Board
from obolos.pi.partition import Partition, within

CONFIG_TXT = "config.txt"
LINE_LIMIT = 98

_KEYS = {"device_tree_overlay": "dtoverlay", "device_tree_param": "dtparam", "dtparams": "dtparam"}
_PARAMETERS = {
    "i2c": "i2c_arm",
    "i2c1": "i2c_arm",
    "i2c_baudrate": "i2c_arm_baudrate",
    "i2c1_baudrate": "i2c_arm_baudrate",
}
_SWITCHES = dict.fromkeys(("", "on", "yes", "y", "true", "okay"), "1")
_SWITCHES |= dict.fromkeys(("off", "no", "n", "false", "disabled"), "0")


@dataclass(frozen=True)
class ConfigLine:
    file: str
    number: int  # from 1
    key: str
    value: str
    certain: bool

    def __str__(self) -> str:
        return f"{self.key}={self.value} ({self.file}, line {self.number})"


@dataclass
class Overlay:
    name: str
    line: ConfigLine
    own: dict[str, str]  # the parameters on that line
    below: dict[str, str] = field(default_factory=dict)  # its own, or the board's
    doubtful: dict[str, str] = field(default_factory=dict)  # likewise, if a filter holds

    @property
    def parameters(self) -> dict[str, str]:
        return self.own | self.below


def number(text: str) -> int | None:
    found = re.fullmatch(r"(0x[0-9a-f]{1,8})|([0-9]{1,10})", text.lower())
    return None if not found else int(text, 16 if found[1] else 10)


class ConfigTxt:
    """What the firmware would do. With no board, any model's section may be obeyed.

    A setting is named as it is written: `core_freq`, `dtparam=i2c_arm` or `dtoverlay=uart3`.
    A switch reads "1" or "0", however it is spelt.
    """

    def __init__(self, partition: Partition, board: Board | None) -> None:
        self.partition, self.board = partition, board
        self.chip = board.chip if board else None
        self.files: list[str] = []
        self.overlays: list[Overlay] = []
        self._filters: dict[str, bool | None] = {}
        self._settings: dict[str, list[tuple[str, ConfigLine]]] = {}
        scope = None
        for line in self._lines(CONFIG_TXT, (), certain=True):
            for name, value in _sets(line.key, line.value).items():
                self._settings.setdefault(name, []).append((value, line))
            if line.key == "dtoverlay":
                name, own = _overlay(line.value)
                scope = Overlay(name, line, own) if name else None
                self.overlays += [scope] if scope else []
            elif line.key == "dtparam" and scope:
                as_sure = line.certain or not scope.line.certain
                (scope.below if as_sure else scope.doubtful).update(parameters(line.value))

    def value(self, name: str, default: str = "") -> str:
        certain = [value for value, line in self._settings.get(name, []) if line.certain]
        return certain[-1] if certain else default

    def possible(self, name: str) -> list[tuple[str, ConfigLine]]:
        """Each value that it may end with, and the line that gives it."""
        given = self._settings.get(name, [])
        return given[max((at for at, (_, line) in enumerate(given) if line.certain), default=0) :]

    def says(self, wanted: str) -> bool:
        """Whether a line such as `dtparam=i2c_arm=on` holds."""
        name, value = _one_setting(wanted)
        return self.value(name) == value

    def against(self, wanted: str) -> ConfigLine | None:
        """The later line that undoes this one."""
        name, value = _one_setting(wanted)
        given = [(said, line) for said, line in self._settings.get(name, []) if line.certain]
        return given[-1][1] if value in dict(given) and given[-1][0] != value else None

    @property
    def cmdline_files(self) -> list[str]:
        """Each file that the kernel's command line may come from."""
        names = [self.value("cmdline", "cmdline.txt"), *dict(self.possible("cmdline"))]
        paths = (name if name.startswith("/") else self._os_prefix + name for name in names)
        return list(dict.fromkeys(map(within, paths)))

    @property
    def overlay_prefix(self) -> str:
        shared = self.value("overlay_prefix", "overlays/")
        own = self._os_prefix + shared
        return own if self.partition.has(own + "README") else shared

    def lacks_overlay_for(self, wanted: str) -> str | None:
        """The file that this line needs and the partition does not have."""
        key, _, value = wanted.partition("=")
        file = f"{self.overlay_prefix}{_overlay(value)[0]}.dtbo"
        return file if key == "dtoverlay" and not self.partition.has(file) else None

    @property
    def _os_prefix(self) -> str:
        """The firmware ignores a prefix that leads to no system."""
        prefix = self.value("os_prefix", "upstream/" if self.says("upstream_kernel=1") else "")
        return prefix if self.partition.has(prefix + "*.dtb") else ""

    def _lines(self, file: str, including: tuple[str, ...], certain: bool) -> Iterator[ConfigLine]:
        if file in including:
            return
        self.files.append(file)
        for at, raw in enumerate(self.partition.read(file).split("\n"), start=1):
            text = re.split(r"(?:^|\s)#", raw[:LINE_LIMIT].lstrip("\ufeff"))[0].strip()
            if section := re.match(r"\[(.*?)\]", text):
                self._filter(section[1].strip().lower())
            elif False in self._filters.values():
                continue
            elif found := re.fullmatch(r"(\w+)(?:\s*=|\s)\s*(.*)", text):
                key, sure = found[1].lower(), certain and None not in self._filters.values()
                if key == "include":
                    yield from self._lines(within(found[2]), (*including, file), sure)
                else:
                    yield ConfigLine(file, at, _KEYS.get(key, key), found[2], sure)

    def _filter(self, name: str) -> None:
        if name == "all":
            self._filters.clear()
        elif name == "none":
            self._filters[name] = False
        elif re.match(r"(pi|cm)\d", name):
            self._filters["model"] = name in self.board.sections if self.board else None
        elif name.startswith("board-type="):
            kind = number(name.partition("=")[2])
            self._filters["model"] = kind == self.board.kind if self.board else None
        else:
            self._filters["unknowable"] = None


def parameters(text: str) -> dict[str, str]:
    pairs = (word.partition("=") for word in text.split(",") if word.strip())
    return {
        name.strip(): _SWITCHES.get(value.strip().lower(), value.strip())
        for name, _, value in pairs
    }


def _overlay(value: str) -> tuple[str, dict[str, str]]:
    name, *rest = re.split("[,:]", value, maxsplit=1)
    name = re.sub(r"^.*/|(-overlay)?\.dtbo?$", "", name.strip().lower())
    return name.removeprefix("pi3-"), parameters("".join(rest))


def _sets(key: str, value: str) -> dict[str, str]:
    if key == "dtoverlay":
        return {f"{key}={_overlay(value)[0]}": "1"}
    if key == "dtparam":
        return {f"{key}={_PARAMETERS.get(name, name)}": v for name, v in parameters(value).items()}
    return {key: value}


def _one_setting(line: str) -> tuple[str, str]:
    key, _, value = line.partition("=")
    [setting] = _sets(key, value).items()
    return setting
