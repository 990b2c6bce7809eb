"""One seat's pocket: its lid, its antenna and its seal.

A pocket is *covered* from the moment that its lid shuts or, with no lid switch, that its button is
tapped. It is *sealed* when it has been covered for SETTLE_MS and two reads in a row, both begun
since, gave the same legal coin and no other tag. A PN532 lists two tags at most, so any second tag
may hide a third. Missed reads count neither way.

A *timed* pocket has neither lid nor tap: it is covered as soon as one legal coin lies in it alone.

A cover is good for one bid. After a reveal, a restart or a change of deal it has lapsed, and
nothing seals until the lid has been opened again: presence alone never reveals. In a timed pocket
the coin must be lifted instead.
"""

from collections.abc import Callable
from enum import Enum, auto
from math import inf
from typing import NamedTuple, Protocol

from obolos.model.events import Read
from obolos.model.tags import Uid
from obolos.table.antenna import Antenna
from obolos.table.clock import Clock
from obolos.table.tag_status import OUT_OF_PLAY, TagStatus

SETTLE_MS = 30
SPIKE_MS = 10  # no hand opens a lid and shuts it again this quickly
READS_TO_SEAL = 2
HINT_MS = 2000


class Problem(Enum):
    STRANGER = auto()
    CARD = auto()
    TOKEN = auto()
    FOREIGN = auto()
    SPENT = auto()
    CROWDED = auto()
    SPENT_BESIDE = auto()
    LEFT_INSIDE = auto()
    NOTHING_READ = auto()
    LID_NOT_OPENED = auto()
    LID_REOPENED = auto()
    NOT_TAPPED = auto()
    NOT_LIFTED = auto()


# Each in order of precedence.
_INTRUDERS = {
    TagStatus.STRANGER: Problem.STRANGER,
    TagStatus.CARD: Problem.CARD,
    TagStatus.TOKEN: Problem.TOKEN,
    TagStatus.FOREIGN: Problem.FOREIGN,
}
_LEFTOVERS = {
    TagStatus.JUST_PLAYED: Problem.SPENT,
    TagStatus.SPENT: Problem.SPENT,
    TagStatus.CAPTURED: Problem.FOREIGN,
}


class Seal(NamedTuple):
    coin: Uid
    at: float


class PocketFromOutside(Protocol):
    """All that a mode can ask of a pocket. None of it tells one legal coin from another."""

    @property
    def has_lid(self) -> bool: ...
    @property
    def shut(self) -> bool | None: ...
    @property
    def shut_at(self) -> float | None: ...
    @property
    def keeps_result(self) -> bool: ...
    @property
    def broken(self) -> bool: ...
    @property
    def empty(self) -> bool: ...
    @property
    def lying_since(self) -> float | None: ...
    def covered(self) -> bool: ...
    def statuses(self) -> list[TagStatus]: ...
    def problem(self) -> Problem | None: ...


class Pocket:
    def __init__(self, clock: Clock, judge: Callable[[Uid], TagStatus]) -> None:
        self._clock = clock
        self._judge = judge
        self.antenna = Antenna(clock)
        self.has_lid = True
        self.timed = False
        self._lapsed_at = inf  # a tag that was first read by then is no bid; inf until it works
        self.shut: bool | None = None
        self.shut_at: float | None = None  # None while open, or shut since before the start
        self.sealed_at: float | None = None
        self.keeps_result = False
        self.proven = False  # has sealed since its reader was last opened
        self._parted: tuple[float, float] | None = None  # the switch: when, and when we heard
        self._reopened = False  # on a sealed coin
        self._covered_at: float | None = None
        self._coin: Uid | None = None
        self._reads = 0
        self._revealed: Uid | None = None
        self._opened = False  # since the reveal

    @property
    def seal(self) -> Seal | None:
        if self.sealed_at is None or self._coin is None:
            return None
        return Seal(self._coin, self.sealed_at)

    @property
    def closed(self) -> bool:
        """A bid may lie in it, whatever the reader says."""
        return bool(self.has_lid and self.shut) or self._covered_at is not None

    @property
    def broken(self) -> bool:
        return self.antenna.broken

    @property
    def empty(self) -> bool:
        return self.antenna.empty

    @property
    def lying_since(self) -> float | None:
        return min((seen.first for seen in self.antenna.tags.values()), default=None)

    @property
    def _ajar(self) -> bool:
        """The switch has parted, and it is too soon to tell whether the lid has opened."""
        return self.has_lid and self._parted is not None

    def fit_lid(self, has_lid: bool) -> None:
        if has_lid != self.has_lid:
            self.has_lid = has_lid
            self.lapse()

    def lid(self, shut: bool, at: float) -> None:
        """A raw edge. After a stall `at` is long past, and alone tells how long it lasted."""
        if not shut:
            if not self.shut:
                self._lid_moved(shut=False)
            elif self._parted is None:
                self._parted = at, self._clock.now
            return
        parted, self._parted = self._parted, None
        if parted and at - parted[0] >= SPIKE_MS:
            self._lid_moved(shut=False)
        elif parted and self.has_lid and self._covered_at is not None and not self.covered():
            self._unseal()  # it is still bouncing shut
            self._covered_at = self.shut_at = self._clock.now
        self._lid_moved(shut=True)

    def settle_lid(self) -> bool:
        """True if the lid has just proved to be open."""
        if not (self._parted and self._clock.reached(self._parted[1] + SPIKE_MS)):
            return False
        self._parted = None
        self._lid_moved(shut=False)
        return True

    def _lid_moved(self, *, shut: bool) -> None:
        if shut == self.shut:
            return
        self.shut_at = self._clock.now if shut and self.shut is not None else None
        self.shut = shut
        if self.has_lid:
            self._reopened = not shut and self.sealed_at is not None
            self.lapse()
            self._covered_at = self.shut_at
            self._opened = self._opened or not shut

    def tap(self) -> bool:
        """Cover a lidless pocket that holds a legal coin. False if the tap meant something else."""
        legal = self._legal()
        if self.has_lid or self.timed or self._covered_at is not None or len(legal) != 1:
            return False
        self._covered_at, self._coin = self._clock.now, legal[0]
        return True

    def read(self, read: Read) -> list[Uid]:
        """Take in a poll, and give the tags that have just arrived."""
        # A bid that was missed for a while has not arrived: whoever hears of it might name it.
        arrived = [uid for uid in self.antenna.read(read) if uid != self._coin]
        if self._lapsed_at == inf and self.antenna.steady:
            self._lapsed_at = read.began
        if self._covered_at is not None and read.began >= self._covered_at:
            self._count(read.uids, self._covered_at)
        return arrived

    def fault(self) -> None:
        self.antenna.fault()
        self.proven = False
        self._unseal()

    def lapse(self) -> None:
        """Whatever lies inside is no longer a bid."""
        self._unseal()
        self._covered_at = None
        self._lapsed_at = max(self._lapsed_at, self._clock.now)

    def forget_result(self) -> None:
        self.lapse()
        self.keeps_result = False

    def reveal(self, coin: Uid | None) -> None:
        self.lapse()
        self.keeps_result, self._revealed, self._opened = True, coin, self.shut is False

    def step(self) -> bool:
        """Bring the pocket up to date. True if it has just sealed."""
        if self.keeps_result and self._rearmed():
            self.keeps_result = False
        if (
            not self.keeps_result
            and self.antenna.steady
            and self._revealed not in self.antenna.tags
        ):
            self._revealed = None  # if it is laid again, it is a spent coin like any other
        self._reopened = self._reopened and bool(self.antenna.tags)
        if self.timed and self._covered_at is None and self.statuses() == [TagStatus.LEGAL]:
            self._cover_if_fresh(*self.antenna.latest())
        if self._coin is None:
            return False
        if self._judge(self._coin) is not TagStatus.LEGAL:
            self._unseal()
        elif self.sealed_at is None and self._reads >= READS_TO_SEAL and self.covered():
            self.sealed_at, self.proven = self._clock.now, True
            return True
        return False

    def _cover_if_fresh(self, coin: Uid) -> None:
        if self._fresh(coin) and self.antenna.steady:
            self._covered_at, self._coin = self._clock.now, coin

    def _fresh(self, coin: Uid) -> bool:
        return self.antenna.tags[coin].first > self._lapsed_at

    def covered(self, for_ms: float = SETTLE_MS) -> bool:
        since = self._covered_at
        return since is not None and not self._ajar and self._clock.reached(since + for_ms)

    def still_holds(self, since: float) -> bool:
        """With no lid to say that the coin was left alone, only a fresh read can."""
        if self.has_lid:
            return not self._ajar
        seen = self.antenna.tags.get(self._coin or "")
        return seen is not None and not seen.misses and seen.last >= since

    @property
    def urgent(self) -> bool:
        """Whether somebody is waiting on the next reads."""
        if self.sealed_at is not None and self.has_lid:
            return False
        sealing = self._covered_at is not None and self.sealed_at is None
        return (sealing and not self.covered(HINT_MS)) or self.antenna.unsure

    def statuses(self) -> list[TagStatus]:
        return [self._judge(uid) for uid in self.antenna.latest()]

    def problem(self) -> Problem | None:
        if self.sealed_at is not None:
            return None
        if self.keeps_result:
            left = self.covered() and self._revealed in self.antenna.latest()
            return Problem.LEFT_INSIDE if left else None
        if not self.antenna.tags:
            return Problem.NOTHING_READ if self.covered(HINT_MS) else None
        statuses = self.statuses()
        if intruder := _first(_INTRUDERS, statuses):
            return intruder
        if statuses.count(TagStatus.LEGAL) > 1:
            return Problem.CROWDED
        if TagStatus.LEGAL in statuses and any(each in OUT_OF_PLAY for each in statuses):
            return Problem.SPENT_BESIDE
        if legal := self._legal():
            return self._why_uncovered(legal[-1])
        if TagStatus.JUST_PLAYED in statuses and self._revealed in self.antenna.tags:
            return Problem.LEFT_INSIDE
        return _first(_LEFTOVERS, statuses)

    def _why_uncovered(self, coin: Uid) -> Problem | None:
        if self._covered_at is not None:
            return None
        if self.has_lid:
            reminder = Problem.LID_REOPENED if self._reopened else None
            return Problem.LID_NOT_OPENED if self.shut else reminder
        if self.timed:
            return None if self._fresh(coin) else Problem.NOT_LIFTED
        waited = self._clock.reached(self.antenna.tags[coin].first + HINT_MS)
        return Problem.NOT_TAPPED if waited else None

    def _legal(self) -> list[Uid]:
        """Legal coins on the antenna. A spent coin that turns up does not replace one."""
        legal = [uid for uid in self.antenna.tags if self._judge(uid) is TagStatus.LEGAL]
        return [uid for uid in legal if uid in self.antenna.latest()] or legal

    def _count(self, uids: tuple[Uid, ...], covered_at: float) -> None:
        if not uids:
            if not self.has_lid and self._coin not in self.antenna.tags:  # under a lid, it stays
                self._unseal()
        elif self._judge(coin := uids[0]) is TagStatus.LEGAL and self._alone(coin, covered_at):
            if coin != self._coin:
                self._unseal()
            if self._covered_at is not None:
                self._coin, self._reads = coin, self._reads + 1
        else:
            self._unseal()

    def _alone(self, coin: Uid, covered_at: float) -> bool:
        """No rival has been read since this coin came, or since the cover: two may alternate."""
        since = min(self.antenna.tags[coin].first, covered_at)
        return all(uid == coin or seen.last < since for uid, seen in self.antenna.tags.items())

    def _unseal(self) -> None:
        self.sealed_at, self._coin, self._reads = None, None, 0
        if not self.has_lid:
            self._covered_at = None  # a tap vouches for one coin only

    def _rearmed(self) -> bool:
        gone = self.antenna.steady and self._revealed not in self.antenna.tags
        replaced = bool(self._legal())
        if self._opened or not self.has_lid:
            return gone or replaced
        return gone and replaced  # the lid was opened while the power was off


def _first(problems: dict[TagStatus, Problem], statuses: list[TagStatus]) -> Problem | None:
    return next((problem for each, problem in problems.items() if each in statuses), None)
