"""What the service is given to run on. The defaults are the real things."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from obolos.charon.process.client import Charon
from obolos.screens import Projector
from obolos.service.devices import AnyDevices, Devices
from obolos.store.journal import Store
from obolos.system.clock import SystemClock
from obolos.system.systemd import Systemd
from obolos.system.workers import Worker
from obolos.upkeep.root_requests import RootUnit


@dataclass(frozen=True)
class Surroundings:
    """The service makes and closes those that are given as a way to make one."""

    clock: SystemClock = field(default_factory=SystemClock)
    projector: Projector = field(default_factory=Projector)
    systemd: Systemd = field(default_factory=Systemd)
    root: RootUnit | None = field(default_factory=RootUnit.of_this_process)
    # A start waits for a command that holds the folder's lock.
    store: Callable[..., Store] = field(default=partial(Store, patience=3))
    devices: Callable[..., AnyDevices] = Devices  # from the config, a `Post` and the data folder
    solver: Callable[..., Charon] = Charon
    worker: Callable[[str], Worker] = Worker
    # Called once a new deal is shown, when nobody waits for a reveal.
    between_games: Callable[[], object] = lambda: None
