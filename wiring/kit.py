"""Writes the configs, pin tables and drawings: `python -m wiring.kit`."""

from __future__ import annotations

import shutil

from obolos.pi.models import MODELS, Model
from obolos.pi.pins import HEADER, header_pin
from wiring import harness, header, perfboard
from wiring.choices import BUZZER, CONTROLS, HERE, I2C_BUS, RESET
from wiring.circuit import PARTS, wires


def config(model: Model) -> str:
    lines = [
        f"# OBOLOS on a {model.title}. Pins are BCM numbers; switches close to ground.",
        "# After an edit: sudo systemctl restart obolos",
    ]
    for side, port in model.ports.items():
        lines += ["", f"[{side}]", f'reader = "{port.path}"']
        lines += [_pin_line(key, gpio) for key, gpio in CONTROLS[side].items()]
    lines += ["", "[display]", 'driver = "ssd1309"  # or ssd1306, sh1106']
    lines += [f"i2c_bus = {I2C_BUS}", "address = 0x3C"]
    lines += [_pin_line("reset", RESET) + "; a four-pin display needs none"]
    lines += ["", "[table]", _pin_line("buzzer", BUZZER), "grace_ms = 400"]
    return "\n".join(lines) + "\n"


def _pin_line(key: str, gpio: int) -> str:
    return f"{f'{key} = {gpio}':<20}# header pin {header_pin(gpio)}"


def readme(model: Model) -> str:
    circuit = wires(model)
    on_header = sorted(
        (int(wire.start.removeprefix("PI:")), wire.end, wire.colour)
        for wire in circuit
        if wire.start.startswith("PI:")
    )
    used = {end.partition(":")[0] for wire in circuit for end in (wire.start, wire.end)}
    lines = [
        f"# Wiring a {model.title}",
        "",
        "Read [the notes for every model](../README.md) first, and",
        "[what has not been tried](../../docs/untried.md). Open the diagram by itself to zoom in.",
        "",
        "![The header, with each lead's colour and where it goes](header.svg)",
        "",
        "[The perfboard](../README.md#the-perfboard) is the same on every Pi.",
        "",
        "[![The harness](harness.svg)](harness.svg)",
        *_table(
            "From the header",
            ("Pin", "Signal", "To", "Wire"),
            [(str(pin), HEADER[pin], end, colour) for pin, end, colour in on_header],
        ),
        *_table(
            "Between parts",
            ("From", "To", "Wire"),
            [(w.start, w.end, w.colour) for w in circuit if not w.start.startswith("PI:")],
        ),
        *_table(
            "Parts",
            ("Name", "Part", "Note"),
            [(name, part.kind, part.note or "") for name, part in PARTS.items() if name in used],
        ),
        *_table(
            "Ports",
            ("Reader", "Port"),
            [(side, f"`{port.path}`") for side, port in model.ports.items()],
        ),
        "",
        "[The installer](../../docs/install.md) copies [config.toml](config.toml) and adds these",
        "lines to `/boot/firmware/config.txt`:",
        "",
        "```",
        *model.boot_lines,
        "```",
    ]
    return "\n".join(lines) + "\n"


def _table(title: str, heads: tuple[str, ...], rows: list[tuple[str, ...]]) -> list[str]:
    cells = [heads, ("---",) * len(heads), *rows]
    return ["", f"## {title}", "", *(f"| {' | '.join(row)} |" for row in cells)]


def main() -> None:
    if not shutil.which("dot"):
        raise SystemExit("The diagrams need Graphviz: sudo apt-get install graphviz")
    makers = {
        "config.toml": config,
        "README.md": readme,
        "harness.svg": harness.svg,
        "header.svg": header.svg,
    }
    for model in MODELS.values():
        (HERE / model.name).mkdir(exist_ok=True)
        for name, make in makers.items():
            (HERE / model.name / name).write_text(make(model), encoding="utf-8")
            print(f"wiring/{model.name}/{name}")
    (HERE / "perfboard.svg").write_text(perfboard.svg(), encoding="utf-8")
    print("wiring/perfboard.svg")


if __name__ == "__main__":
    main()
