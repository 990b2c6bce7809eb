"""Whether the system gives the table its ports and its bus. No device is opened."""

from collections.abc import Iterator

from obolos.config import Config
from obolos.upkeep.doctor import pi, ports
from obolos.upkeep.doctor.findings import Finding
from obolos.upkeep.doctor.host import Host


def checks(host: Host, config: Config) -> Iterator[Finding]:
    if host.is_pi:
        yield from pi.supply(host)
        yield ports.serial_console(host, config)
        yield from pi.overlays(host, config)
        yield from pi.pin_holders(host, config)
        yield pi.i2c_bus(host, config.display.i2c_bus)
    for seat, pocket in config.pockets.items():
        yield ports.port(host, seat.section, pocket.reader)
