"""Whether the system gives the table its ports and its bus. No device is opened."""

from collections.abc import Iterator

from obolos.config import Config
from obolos.model.upkeep import Ailment
from obolos.upkeep.doctor import pi, ports
from obolos.upkeep.doctor.findings import READERS, Finding
from obolos.upkeep.doctor.host import Host


def checks(host: Host, config: Config) -> Iterator[Finding]:
    if host.is_pi:
        yield from (each.told_as(Ailment.WEAK_POWER) for each in pi.supply(host))
        yield ports.serial_console(host, config)
        yield from pi.overlays(host, config)
        yield from pi.pin_holders(host, config)
        yield pi.i2c_bus(host, config.display.i2c_bus)
    for seat, pocket in config.pockets.items():
        port = ports.port(host, seat.section, pocket.reader)
        yield port if host.has(pocket.reader) else port.told_as(READERS[seat])
