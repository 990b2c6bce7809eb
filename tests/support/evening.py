"""A table on virtual time, with two players whose moves read like play: `gold.bids(7)`."""

from collections import Counter
from dataclasses import replace
from random import Random

from obolos.model import events
from obolos.model.effects import AskCharon, AskTutor, Save, Sound
from obolos.model.facts import Memory
from obolos.model.lessons import Lesson, Verdict
from obolos.model.player_lists import ListedPlayer
from obolos.model.players import Player
from obolos.model.requests import Answered, Asker, Who
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Played
from obolos.model.tags import CARD_SET, COIN_SET, Enrolment, Kind, Tag
from obolos.model.upkeep import About
from obolos.model.views import Menu, Notice, TwoWay
from obolos.rules import CARDS, Colour, Deal
from obolos.screens import Projector
from obolos.table.actions.players import ImportPlayers
from obolos.table.announcer import GLANCE_MS, LATE_MS
from obolos.table.modes.plain_deal import VALUE_MS
from obolos.table.requests import request_for
from obolos.table.result_hold import HOLD_MS
from obolos.table.state import Fittings
from obolos.table.table import Table
from obolos.testing.menus import Twin, ways_to
from obolos.words.language import ENGLISH
from obolos.words.wording import label, notice_words

DEAL = "10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S"
LOPSIDED = Deal.parse("7G 3G 5S 14G 2G 8S 9G 13S 6G 4G 11S 12S 10S")
GOLD_BIDS = (4, 10, 2, 6, 10, 3, 10, 9, 5, 10, 7, 8, 10)
SILVER_BIDS = (7, 3, 2, 10, 10, 9, 4, 10, 5, 6, 10, 10, 8)
FAIR_STOCK = [Deal.shuffled(Random(seed)) for seed in range(5)]

TAGS = tuple(Tag(f"04AB00000000{n:02X}", *piece) for n, piece in enumerate(COIN_SET + CARD_SET))
COINS_ONLY = Enrolment(TAGS[:26])
COINS_AND_CARDS = Enrolment(TAGS)
SPARE = "04CD0000000001"
PHONE = "08A1B2C3"

ARIADNE, ORPHEUS = Player(1, "Ariadne", "04EF0000000001"), Player(2, "Orpheus", "04EF0000000002")
LESSON = Lesson(round=4, card=13, coin=6, better=2, chance=0.23, points=4.5)
VERDICT = Verdict(
    0.75, {Colour.GOLD: (LESSON,), Colour.SILVER: ()}, {Colour.GOLD: 6.5, Colour.SILVER: 0.0}
)
ABOUT = About(
    "0.2.0+3fa9c1d2",
    "Raspberry Pi 4 Model B Rev 1.5",
    41,
    12_345_678_900,
    "192.0.2.13",
    "http://192.0.2.13:8014/",
)

POLL_MS = 5
IDLE_MS = 70

_drawn = set()


def _draw_strictly(view):
    if (seen := (view.picture, view.mark, view.readings)) not in _drawn:
        Projector(strict=True).image(view)
        _drawn.add(seen)


def uid(kind, value, nth=0):
    return [tag.uid for tag in TAGS if (tag.kind, tag.value) == (Kind(kind), value)][nth]


class Evening:
    """`gold` is the player in the near seat and `silver` the far one, whatever coins they hold.

    Every picture that comes up is drawn strictly, so any test fails on clipped text.
    """

    def __init__(
        self,
        enrolment=COINS_AND_CARDS,
        deal=DEAL,
        seed=0,
        stock=FAIR_STOCK,
        language="en",
        **fittings,
    ):
        self.language = language  # as `--language` gives it, so that first boot does not ask
        self.fittings = Fittings(**fittings)
        self.stored = Memory(enrolment)
        self.saves, self.sounds, self.requests = [], [], []
        self.trace = []  # all that the world could notice, with the time
        self.now = 0.0
        self.miss_rate = 0.0
        self.slow_disk = False  # True: a round is being stored until `finish_storing`
        self.meanwhile = None
        self.rng, self._stock = Random(seed), stock
        self.gold, self.silver = self.players = [Person(self, seat) for seat in SEATS]
        self.power_up(deal)

    def power_up(self, deal=None):
        """Also a power cut: only what was saved, and what lies on the table, is still there."""
        self.table = Table(
            self.stored,
            self.fittings,
            rng=self.rng,
            fair_stock=self._stock,
            deal=deal and Deal.parse(deal),
            now=self.now,
            language=self.language,
        )
        self.view = None
        self.send(events.Tick())
        for player in self.players:
            if player.seat in self.fittings.lids:
                self.send(events.Lid(player.seat, player.lid_shut))
        self.wait(400)

    def send(self, event):
        response = self.table.handle(replace(event, at=self.now))
        for effect in response.effects:
            self.trace.append((self.now, effect))
            if isinstance(effect, Save):
                self.saves.append(effect)
                for fact in effect.facts:
                    self.stored = self.stored.with_fact(fact)
            else:
                (self.sounds if isinstance(effect, Sound) else self.requests).append(effect)
        view, urgent, self.alarm = response.view, response.urgent, response.alarm
        if view != self.view:
            self.view = view
            self.trace.append((self.now, view, urgent))
            _draw_strictly(view)
        self._urgent = urgent
        if response.meanwhile:
            self.meanwhile = response.meanwhile
            self.trace.append((self.now, response.meanwhile))
            _draw_strictly(response.meanwhile)
            if not self.slow_disk:
                self.finish_storing()

    def ask(self, action, seat=Seat.NEAR, who=Who.OWNER):
        """As a page or a command would. Gives the refusal, if there is one."""
        self.send(request_for(action, Asker(who, seat)))
        return self.asked(Answered)[-1].refusal

    def enrols(self, *players):
        rows = (ListedPlayer("line 1", it.name, it.token, it.language) for it in players)
        assert self.ask(ImportPlayers(tuple(rows)), who=Who.COMMAND) is None

    def finish_storing(self):
        self.send(events.Shown())

    def wait(self, ms):
        """Time passes, and the readers are polled as the service would poll them."""
        end = self.now + ms
        while True:
            player = min(self.players, key=self._poll_due)
            began = max(self.now, self._poll_due(player))
            if min(began + POLL_MS, self.alarm) > end:
                break
            if self.alarm <= began:
                self.now = max(self.now, self.alarm)
                self.send(events.Tick())
            else:
                self.now, player.polled_at = min(began + POLL_MS, end), began
                self.send(player.poll(began))
        self.now = end
        self.send(events.Tick())

    def skip(self, minutes):
        """A long wait, without its thousands of polls."""
        self.now += minutes * 60_000
        self.wait(IDLE_MS * 2)

    def _poll_due(self, player):
        return player.polled_at + (POLL_MS if player.seat in self._urgent else IDLE_MS)

    @property
    def sitting(self):
        return self.stored.in_play

    @property
    def game(self):
        return self.sitting.game

    @property
    def rounds_played(self):
        return len(self.game.bids)

    def heard(self):
        """The sounds since this was last asked."""
        sounds, self.sounds = self.sounds, []
        return sounds

    def bid(self, gold, silver):
        """Both bid. The coins stay in the pockets."""
        self.gold.bids(gold)
        self.silver.bids(silver)
        self.wait(self.fittings.grace_ms + 50)

    def clear_up(self):
        for player in self.players:
            player.opens()
            player.tags.clear()
        self.wait(HOLD_MS)

    def play(self, rounds=13):
        """The next rounds of the usual game, each cleared up."""
        start = self.rounds_played
        for bids in list(zip(GOLD_BIDS, SILVER_BIDS, strict=True))[start : start + rounds]:
            self.bid(*bids)
            self.clear_up()

    def start_from(self, rounds):
        """As if so many rounds of the usual game had been played and cleared up, but quickly."""
        for bids in list(zip(GOLD_BIDS, SILVER_BIDS, strict=True))[:rounds]:
            played = Played(*(p.coin(bid) for p, bid in zip(self.players, bids, strict=True)))
            self.stored = self.stored.with_fact(self.sitting.after(*bids, played))
        if rounds:
            self.power_up()
            self.wait(2 * GLANCE_MS + LATE_MS)

    def undo(self):
        self.gold.chooses("Undo last round")
        (self.gold if self.sitting.solo else self.silver).agrees()

    def charon_bids(self, coin, exact=True):
        self.send(events.CharonBid(self.asks[-1].ticket, coin, exact))

    def tutor_answers(self, odds=((4, 1.0),), lessons=()):
        ask = self.asked(AskTutor)[-1]
        self.send(events.Tutored(ask.game, ask.colour, odds, lessons))

    def deal_tagged(self, cards):
        for card in cards:
            self.players[self.gold.colour is not card.faces].shows(uid("card", card.value))

    def asked(self, kind):
        return [request for request in self.requests if isinstance(request, kind)]

    @property
    def asks(self):
        return self.asked(AskCharon)


class Person:
    def __init__(self, evening, seat):
        self.evening, self.seat = evening, seat
        self.tags = []
        self.overhears = []  # tags that lie in the other pocket
        self.lid_shut = False
        self.reader_works = True
        self.blind = False  # its reader misses all that lies in its own pocket
        self.polled_at = -IDLE_MS

    def poll(self, began):
        if not self.reader_works:
            return events.ReaderFault(self.seat)
        rate, rng = self.evening.miss_rate, self.evening.rng
        near = self.overhears if self.blind else self.tags + self.overhears
        seen = [tag for tag in near if not rate or rng.random() >= rate]
        return events.Read(self.seat, tuple(seen[:2]), began)

    @property
    def colour(self):
        sitting = self.evening.sitting
        return sitting.colour(self.seat) if sitting else Colour(self.seat.section)

    @property
    def sees(self):
        """This player's half, or what fills the screen."""
        picture = self.evening.view.picture
        return picture[self.seat] if isinstance(picture, TwoWay) else picture

    @property
    def reads(self):
        """The words of the notice on this half; nothing if it shows something else."""
        half = self.sees
        half = Notice(half.news) if getattr(half, "news", None) else half
        return " / ".join(notice_words(ENGLISH, half)[:2]) if isinstance(half, Notice) else ""

    @property
    def offers(self):
        """The items of the menu."""
        return [label(ENGLISH, item) for item in self.sees.items]

    @property
    def other(self):
        return self.evening.players[self.seat is Seat.NEAR]

    @property
    def glow(self):
        return self.evening.view.glows[self.seat is Seat.FAR]

    def coin(self, value):
        """The UID of an unspent coin of this value."""
        stored = self.evening.stored
        return next(
            tag.uid
            for tag in stored.enrolment.coins
            if (tag.colour, tag.value) == (self.colour, value)
            and tag.uid not in stored.in_play.spent
        )

    @property
    def hand(self):
        return Counter(self.evening.game.hand(self.colour))

    def _moves_lid(self, shut):
        self.lid_shut = shut
        if self.seat in self.evening.fittings.lids:
            self.evening.send(events.Lid(self.seat, shut))

    def opens(self, then_ms=20):
        self._moves_lid(False)
        self.evening.wait(then_ms)

    def shuts(self, then_ms=100):
        self._moves_lid(True)
        self.evening.wait(then_ms)

    def drops(self, *uids):
        self.tags += uids
        self.evening.wait(100)

    def empties(self):
        self.opens()
        self.tags.clear()
        self.evening.wait(HOLD_MS)

    def puts_in(self, *uids):
        """Open the lid, swap what is inside for these, and shut it."""
        self.opens()
        self.tags.clear()
        self.drops(*uids)
        self.shuts()

    def bids(self, value):
        self.puts_in(self.coin(value))
        if not (self.seat in self.evening.fittings.lids and self.evening.stored.settings.lids):
            self.taps()

    def shows(self, tag):
        """Lay a tag on the reader, and take it away again."""
        self.drops(tag)
        self.tags.remove(tag)
        self.evening.wait(450)

    def presses(self, ms):
        self.evening.send(events.Button(self.seat, True))
        self.evening.wait(ms)
        self.evening.send(events.Button(self.seat, False))
        self.evening.wait(60)

    def taps(self, times=1):
        for _ in range(times):
            self.presses(90)

    def holds(self):
        self.presses(1100)

    def agrees(self):
        assert self.sees.yes is False
        self.taps()
        self.holds()

    def enters(self, value):
        """A plain card: hold, and let go at its value."""
        unused = sorted(set(CARDS) - {card.value for card in self.evening.stored.draft.cards})
        self.presses(1100 + VALUE_MS * unused.index(value))

    def chooses(self, *starts):
        """Open the menu if need be, and select each item by how its label begins."""
        for start in starts:
            if not isinstance(self.sees, Menu):
                self.holds()
            places = [n for n, it in enumerate(self.offers) if it.lstrip("🌐 ").startswith(start)]
            for item in [self.sees.items[places[0]]] if places else self._way_to(start):
                self.taps((self.sees.items.index(item) - self.sees.cursor) % len(self.offers))
                self.holds()

    def _way_to(self, start):
        evening = self.evening
        dead = tuple(each.seat for each in evening.players if not each.reader_works)
        ways = ways_to(Twin(evening.stored, evening.fittings, dead, self.seat), start, ENGLISH)
        assert ways, f"{start!r} is not among {self.offers}, nor below them"
        return ways[0][max(n for n, it in enumerate(ways[0]) if it in self.sees.items) :]
