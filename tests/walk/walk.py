"""One walk: a table, the model beside it, and the three ways in which people ask for things."""

from random import Random
from unittest.mock import patch

from click.testing import CliRunner

from obolos.cli import main
from obolos.model.requests import Asker, Who
from obolos.model.views import Bid, End, Light
from obolos.table.requests import request_for
from obolos.words.language import ENGLISH
from obolos.words.messages import dealing
from obolos.words.wording import label
from tests.support.usual import PHONE
from tests.walk import checks
from tests.walk.model import EVENING_GAP, SEATS, Model

PAGES = (Who.OWNER, Who.GUEST, Who.HOST)
LONGEST_STEP = 900  # seconds


class Walk:
    def __init__(self, table, seed, folder):
        self.table, self.folder, self.rng = table, folder, Random(seed)
        self.model = Model()
        self.saved = None  # the model as the disk has it, while that is full
        self.backups = []  # each file, with the model that it holds
        self.tutor_is_quick = self.chance(0.7)
        self.story = []  # a list of sentences for each step
        self.finished_games = 0
        self.slept = 0  # seconds that the table's own clock has missed
        self._seconds = 0

    def chance(self, share):
        return self.rng.random() < share

    def tell(self, sentence):
        self.story[-1].append(sentence)

    def take(self, step):
        self.story.append([])
        self._pass_a_close_call()
        step(self)
        self.rest()
        self.check()

    # Asking

    def asks(self, seat, action, *labels, agreed_by=None, ways=(Who.BUTTONS, *PAGES)):
        """By any of these ways that the action is open to. False if a question was declined."""
        who = self.rng.choice([each for each in ways if each in action.who])
        if who is Who.BUTTONS:
            self.chooses(seat, type(action), *labels)
            return self.answers(agreed_by)
        asks_across = who is Who.GUEST and agreed_by == 1 - seat
        self.requests(who, seat, action, done=not asks_across)
        return self.answers(agreed_by if asks_across else None)

    def chooses(self, seat, *items):
        """Each is a label, or the kind of action that has one."""
        labels = [it if isinstance(it, str) else label(ENGLISH, it.label()) for it in items]
        self.tell(f"{self.table.players[seat]} chooses {' → '.join(labels)}")
        self.table.players[seat].chooses(*labels)

    def answers(self, seat):
        if seat is None:
            return True
        player, agrees = self.table.players[seat], self.chance(0.9)
        self.tell(f"{player} {'agrees' if agrees else 'declines'}")
        (player.agrees if agrees else player.declines)()
        return agrees

    def requests(self, who, seat, action, *, done=True):
        player = self.table.players[seat]
        self.tell(f"the {who}'s page asks at {player}'s seat for {action}")
        request = request_for(action, Asker(who, player.seat))
        answer = self.table.stage.service.ask(request)
        self.table.until(answer.done)
        refusal = answer.result().refusal
        checks.same(f"whether it was done ({refusal and refusal.lines()})", not refusal, done)

    def types(self, *arguments, input="", done=True):
        """A command that changes something. One that cannot be saved must fail."""
        self.tell(
            f"somebody types obolos {' '.join(arguments)}" + f" < {input!r:.90}" * bool(input)
        )
        # The table learns of a full disk by this very save. It then holds it, as the command says.
        taken = done and self.table.stage.view.saving
        ran, done = self.run(*arguments, input=input), done and not self.saved
        checks.same(f"whether it was done ({ran.output.strip()})", ran.exit_code == 0, done)
        return done or taken

    def run(self, *arguments, input=""):
        """In this process. The table's time passes while the command waits for it."""
        with patch("time.sleep", lambda _: self.table.wait(1)):
            arguments = [*arguments, "--data", str(self.table.data)]
            return CliRunner().invoke(main, arguments, input, catch_exceptions=False)

    # Time and power

    def keep_time(self):
        model, clock = self.model, self.table.stage.clock
        evening, named, seconds = model.evening.number, any(model.seating), clock.now() / 1000
        model.time_passes(seconds - self._seconds, clock.date())
        self._seconds = seconds
        if model.evening.number != evening and not named:
            # An idle table stores nothing for the unnamed, and would forget this in a power cut.
            self.table.gold.shows(PHONE)
            self.rest()

    def switch_on(self, date_comes_late=False):
        table, clock = self.table, self.table.stage.clock
        self.model = self.saved.copy() if self.saved else self.model
        table.stage.disk_full, self.saved, date_at_zero = False, None, clock.date_at_zero
        if date_comes_late:
            clock.date_at_zero = None
        self.model.switch_on()
        self._seconds = clock.now() / 1000
        table.restart()
        table.wait(10)
        clock.date_at_zero = date_at_zero
        table.wait(25)  # by now the table has given up waiting for a date

    def _pass_a_close_call(self):
        """The model is told the time only between steps, so no evening may end within one.

        Nor may it end just after one, when somebody who had sat down would stay seated.
        """
        while EVENING_GAP - self.model.evening.quiet < 2 * LONGEST_STEP:
            self.tell(f"{LONGEST_STEP // 60} minutes pass")
            self.table.wait(LONGEST_STEP)
            self.rest()

    # Looking

    @property
    def at_rest(self):
        """Whether the screen is back at the game."""
        halves = (self.table.players[seat].sees for seat in self.model.in_play.people)
        return all(isinstance(half, Bid | End) for half in halves)

    def rest(self):
        """Menus and messages go by themselves. Soon after, no tap is taken as meant for them."""
        table = self.table
        table.wait(1)
        for _ in range(3):
            if table.stage.view.light is not Light.BRIGHT:
                table.gold.taps()
            table.stage.until(lambda: self.at_rest, 130)
            table.wait(3)
            if self.at_rest and table.stage.view.light is Light.BRIGHT:
                break
        else:
            raise table.failure("the screen does not come back to the game")
        table.stage.trace.clear()
        if (game := self.model.game).row is None:
            seat = game.people[0]
            game.row = checks.row_on(table.players[seat].sees, seat)
        self.keep_time()

    def check(self):
        checks.check_screen(self.table, self.model)
        stored = self.saved or self.model
        checks.check_history(self.run("history", "--json").stdout, stored)
        checks.check_index(self.table.data)
        for flags in [], ["--evening"]:
            printed = self.run("players", "--json", *flags).stdout
            checks.check_standings(printed, stored, evening=bool(flags))

    def any_seat(self):
        return self.rng.choice(SEATS)

    def a_players_seat(self):
        return self.rng.choice(self.model.in_play.people)

    def opponent(self, seat):
        """Who must agree: against Charon, whoever asks."""
        return seat if self.model.in_play.charon else 1 - seat


def is_lopsided(half):
    return isinstance(half, Bid) and half.news is not None and half.news.say is dealing.lopsided
