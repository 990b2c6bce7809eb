"""The usual game and the usual pieces, at a table of `obolos.testing` that can be looked into."""

from contextlib import ExitStack, contextmanager

from obolos.emulator.pieces import BLANKS, PRINTED
from obolos.model.effects import AskCharon, AskTutor, Effect, Save, Sound
from obolos.model.events import Tutored
from obolos.model.facts import Why
from obolos.model.lessons import Lesson, Verdict
from obolos.model.player_lists import ListedPlayer
from obolos.model.players import Player
from obolos.model.requests import Asker, Who
from obolos.model.seats import Seat
from obolos.model.sitting import Played
from obolos.model.tags import Enrolment, Kind
from obolos.model.upkeep import About
from obolos.model.views import Bid, Notice
from obolos.rules import Colour, Deal
from obolos.store.history import stored_memory
from obolos.store.journal import Store
from obolos.table.actions.players import ImportPlayers
from obolos.table.announcer import GLANCE_MS, LATE_MS
from obolos.table.requests import request_for
from obolos.testing import SimulatedTable, open_table
from obolos.words.language import ENGLISH
from obolos.words.wording import notice_words

DEAL = "10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S"
LOPSIDED = Deal.parse("7G 3G 5S 14G 2G 8S 9G 13S 6G 4G 11S 12S 10S")
GOLD_BIDS = (4, 10, 2, 6, 10, 3, 10, 9, 5, 10, 7, 8, 10)
SILVER_BIDS = (7, 3, 2, 10, 10, 9, 4, 10, 5, 6, 10, 10, 8)
BIDS = tuple(zip(GOLD_BIDS, SILVER_BIDS, strict=True))

TAGS = PRINTED.tags
COINS_ONLY = Enrolment(PRINTED.coins)
SPARE = BLANKS[0]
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

opened = ExitStack()  # closed after each test


def uid(kind, value, nth=0):
    return [tag.uid for tag in TAGS if (tag.kind, tag.value) == (Kind(kind), value)][nth]


def reads(player):
    """The English of the notice on this player's half; nothing if it shows something else."""
    half = player.sees
    half = Notice(half.news) if isinstance(half, Bid) and half.news else half
    return " / ".join(notice_words(ENGLISH, half)[:2]) if isinstance(half, Notice) else ""


def hand(player):
    return player.table.stage.memory.in_play.game.hand(player.colour)


@contextmanager
def usual_table(deal=DEAL, *, withheld=(), **options):
    """Every picture is drawn strictly, so any test fails on clipped text.

    Effects of the `withheld` kinds get no answer but the one that the test posts.
    """
    with open_table(deal, strict=True, **options) as table:
        table.stage.withheld = withheld
        yield UsualTable(table.stage)


def sit_down(*deal, **options):
    """A usual table that lasts until the end of the test."""
    return opened.enter_context(usual_table(*deal, **options))


class UsualTable(SimulatedTable):
    def __init__(self, stage):
        super().__init__(stage)
        self._heard = {}

    @property
    def view(self):
        return self.stage.view

    @property
    def stored(self):
        return stored_memory(self.data)

    @property
    def sitting(self):
        return self.stage.memory.in_play

    @property
    def rounds_played(self):
        return len(self.sitting.game.bids)

    @property
    def trace(self):
        """All that the world could notice, each with its time."""
        return self.stage.trace

    def asked(self, kind):
        return [thing for _, thing in self.trace if isinstance(thing, kind)]

    @property
    def saves(self):
        return self.asked(Save)

    @property
    def asks(self):
        return self.asked(AskCharon)

    @property
    def requests(self):
        """Every effect but the saves and the sounds."""
        return [thing for thing in self.asked(Effect) if not isinstance(thing, Save | Sound)]

    def heard(self):
        """The sounds since this was last asked."""
        news = [entry for entry in self.trace if id(entry) not in self._heard]
        self._heard |= {id(entry): entry for entry in news}
        return [thing for _, thing in news if isinstance(thing, Sound)]

    def while_storing(self, meanwhile):
        """The disk is slow with the next save: the players do this before it is done."""
        store = self.stage.service._store

        def slowly(saves):
            del store.save
            meanwhile()
            store.save(saves)

        store.save = slowly

    def post(self, event):
        self.stage.post(event)

    def ask(self, action, seat=Seat.NEAR, who=Who.OWNER):
        """As a page or a command would. Gives the refusal, if there is one."""
        answered = self.stage.service.ask(request_for(action, Asker(who, seat)))
        self.until(answered.done)
        return answered.result().refusal

    def enrols(self, *players):
        rows = (ListedPlayer("line 1", it.name, it.token, it.language) for it in players)
        assert self.ask(ImportPlayers(tuple(rows)), who=Who.COMMAND) is None

    def store(self, *facts):
        """Behind the table's back, during a power cut."""
        self.cut_power()
        with Store(self.data, durable=False) as store:
            store.save([Save(Why.IMPORT, facts)])
        self.restart()

    def bid(self, gold, silver):
        """The coins stay in the pockets."""
        self.gold.bids(gold)
        self.silver.bids(silver)

    def play(self, rounds=13):
        """The next rounds of the usual game, and then the pockets are cleared."""
        for bids in BIDS[self.rounds_played :][:rounds]:
            self.bid(*bids)
        self.clear_up()

    def start_from(self, rounds):
        """As if so many rounds of the usual game had been played and cleared up, but quickly."""
        sitting = self.sitting
        for n, bids in enumerate(BIDS[:rounds]):
            nths = GOLD_BIDS[:n].count(bids[0]), SILVER_BIDS[:n].count(bids[1])
            sitting = sitting.after(*bids, Played(*map(uid, Colour, bids, nths)))
        if rounds:
            self.store(sitting)
            self.stage.leap((2 * GLANCE_MS + LATE_MS) / 1000)

    def undo(self):
        self.gold.chooses("Undo last round")
        (self.gold if self.sitting.solo else self.silver).agrees()

    def tutor_answers(self, odds=((4, 1.0),), lessons=()):
        ask = self.asked(AskTutor)[-1]
        self.post(Tutored(ask.game, ask.colour, odds, lessons))
