"""One stored game while a transaction holds it: its state, its log and undo."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

import msgspec

from bot.chat import Person
from bot.games.registry import PRESENTERS
from bot.narration.language import Say
from bot.store.database import Transaction
from bot.store.games import StoredGame
from bot.store.log import LogRow
from bot.store.records import ON_THE_BOARD, EndedBy, Ending, Entry, Friendly
from bot.store.snapshots import changes_from
from bot.tables.decision_cache import DECISION_CACHE
from bot.tables.seating import Seating
from core.engine.chance import KeyedChance, RepeatedChance
from core.engine.decision import Action, Decision, Option
from core.engine.event import Event
from core.engine.game import Game
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

# Players can agree to go back as far as the start of the turn before last.
UNDO_TURNS = 2
# More log entries than those turns can hold.
_RECENT_ENTRIES = 1500

decoder: Callable[[Any], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


class Step:
    """The actions of one command: one log entry, and one `/undo`."""

    def __init__(self, game: Game[Any, Any], seat: str | None) -> None:
        self.game = game
        self.seat = seat
        self.actions: list[str] = []
        self.events: list[Event] = []

    def take(self, action: Action) -> None:
        assert self.seat
        self.events += self.game.act(self.seat, action)
        self.actions.append(str(action))


class Table:
    def __init__(self, tx: Transaction, stored: StoredGame) -> None:
        self.tx = tx
        self.stored = stored
        self.id = stored.id
        self.record = stored.record
        self.seating = Seating(stored.record)
        self.presenter = PRESENTERS[stored.ruleset]
        self.rules = self.presenter.rules
        if stored.format > self.rules.format:
            raise Refused(
                phrase("This game was saved by a newer Fieldpost. Ask the bot's operator to upgrade."),
                id="newer-format",
            )
        self._chance = KeyedChance(stored.key, stored.counter)
        self._game: Game[Any, Any] | None = None
        self.mark_as_saved()

    def mark_as_saved(self) -> None:
        self._saved = msgspec.json.encode(self.record)
        self.was_started, self.was_over = self.started, self.over
        # The position was set up anew or put back, so the map is posted afresh.
        self.reset = False
        # The people whose own actions changed it.
        self.actors: set[str] = set()
        # The seats that must hear of what has happened, awaited or not.
        self.alerted: set[str] = set()

    @property
    def differs(self) -> bool:
        """From what is stored. The record counts each log entry and undo, so it covers the position."""
        return msgspec.json.encode(self.record) != self._saved

    def title(self, say: Say) -> str:
        return say.pick(self.record.title)

    @cached_property
    def scenario(self) -> Any:
        return decoder(self.rules.scenario_type).decode(self.tx.games.scenario(self.id))

    @property
    def started(self) -> bool:
        return self.stored.snapshot is not None

    @property
    def over(self) -> bool:
        return self.record.ending is not None

    @property
    def game(self) -> Game[Any, Any]:
        if self._game is None:
            self.require_started()
            assert self.stored.snapshot
            self._game = self.game_at(self.stored.snapshot)
        return self._game

    def game_at(self, snapshot: bytes) -> Game[Any, Any]:
        state = decoder(self.rules.state_type).decode(snapshot)
        decisions = DECISION_CACHE.recall(self.rules.name, snapshot)
        return Game(self.rules, state, self._chance, self.record.standing, decisions=decisions)

    @property
    def decisions(self) -> Sequence[Decision]:
        decisions, planning = (
            self.game.decisions if self.started and not self.over else (),
            self.rules.planning,
        )
        if planning and len(decisions) > 1 and len(self.seating.holders(one.seat for one in decisions)) == 1:
            return planning.for_one_player(decisions)
        return decisions

    def decision(self, seat: str) -> Decision | None:
        return next((decision for decision in self.decisions if decision.seat == seat), None)

    def asides(self, seat: str) -> Sequence[Option]:
        """What a seat may do although nobody waits for it."""
        planning, holder = self.rules.planning, self.seating.holder(seat)
        if planning is None or holder is None or not self.started or self.over:
            return ()
        own = self.seating.seats_of(holder)
        return planning.asides(
            self.game.state, seat, [s.name for s in self.record.seats if s.name not in own]
        )

    def options(self, seat: str) -> list[Option]:
        decision = self.decision(seat)
        return [*self.asides(seat), *(decision.options if decision else ())]

    def met(self, person: Person) -> None:
        """Keep up with a player's change of name."""
        for seat, holder in self.record.holders.items():
            if holder.key == person.key and holder != person and self.differs:
                self.record.holders[seat] = person

    def require_started(self) -> None:
        if self.started:
            return
        self.require_not_over()
        if self.seating.every_side_manned:
            raise Refused(
                phrase("The game has not started. Wait for others to /join, or use /start_game."),
                id="not-started",
            )
        raise Refused(
            phrase("The game has not started: a seat is still empty. Take it with /join."), id="side-empty"
        )

    def require_not_over(self) -> None:
        if self.over and self.record.series:
            raise Refused(
                phrase("That game is over. /games lists those that you still play."), id="game-over"
            )
        if self.over:
            raise Refused(phrase("The game is over. Start another with /new."), id="game-over")

    def start(self) -> None:
        setup = self.rules.setup(self.scenario, self.record.choices)
        if self.rules.fixes_chance(setup):
            self.record.friendly = Friendly.FIXED_CHANCE
        earlier = [draw for _, draws in self.tx.log.whole(self.id) for draw in draws]
        self._game, events = Game.start(
            self.rules, setup, RepeatedChance(earlier, self._chance), self.record.standing
        )
        self._game.chance = self._chance
        self._write(Entry(events=msgspec.Raw(msgspec.json.encode(events))), 1, None)
        self._keep()
        self._stale_all_buttons()

    def rechoose(self, choices: dict[str, str], note: Phrase) -> None:
        """Change the set-up. A game that has started is set up again, with the same cards."""
        self.require_not_over()
        if self.record.actions:
            raise Refused(
                phrase("Play has begun, so the set-up is fixed. Players can still agree to /adjust."),
                id="set-up-fixed",
            )
        self.rules.setup(self.scenario, choices)
        self.record.choices = choices
        self.note(note)
        self.reset = True
        if self.started:
            self.start()

    @contextmanager
    def step(self, seat: str | None) -> Iterator[Step]:
        """Log and keep whatever is done to the game inside. With no seat, it cannot be undone freely."""
        self.require_not_over()
        game, record = self.game, self.record
        step, turn = Step(game, seat), game.turn
        game.committed = False
        yield step
        if not step.actions and not step.events:
            return
        entry = Entry(seat, step.actions, msgspec.Raw(msgspec.json.encode(step.events)))
        self._write(entry, turn, self.stored.snapshot)
        record.actions += 1
        self.alerted.update(alerted for event in step.events for alerted in event.alerts)
        if seat is None:
            self._stale_all_buttons()
        else:
            self._stale_buttons(seat)
            earlier = record.undoable if record.undo_seat == seat else []
            record.undoable = [] if game.committed else [*earlier, record.entries]
            record.undo_seat = seat
        if game.turn != turn and turn > UNDO_TURNS:
            self.tx.log.thin(self.id, turn - UNDO_TURNS, record.entries - _RECENT_ENTRIES)
        self._keep()

    def set_standing(self, seat: str, name: str, choice: str) -> list[Event]:
        """Unless it answers an open question, nobody else can tell that a standing order changed."""
        self.record.standing.setdefault(seat, {})[name] = choice
        with self.step(seat) as step:
            step.events += step.game.settle()
            step.game.committed = True
        return step.events

    def undo(self, steps: int) -> None:
        """Take back the newest of the entries in `record.undoable`."""
        record = self.record
        self._restore(record.undoable[-steps])
        del record.undoable[-steps:]
        self._stale_buttons(record.undo_seat)

    def rewind(self, number: int, note: Phrase) -> None:
        """Go back to before a log entry, past rolls and other seats' actions."""
        self._restore(number)
        self._stale_all_buttons()
        self.record.marked = self.reset = True
        self.note(note)

    def change_key(self, key: bytes) -> None:
        """The old key is kept, so that the draws made with it can still be checked."""
        self.record.earlier_keys.append((self.stored.key.hex(), self.stored.counter))
        self.tx.games.change_key(self.stored, key)
        self._chance.key = key

    def note(self, note: Phrase) -> None:
        self._write(Entry(note=note), self.game.turn if self.started else 1, None)

    def end(self, by: EndedBy, winner: str | None = None) -> None:
        """Saving the table then stores its result, and tells its series."""
        self.require_not_over()
        score: Mapping[str, tuple[int, ...]] = {}
        if self.started and winner and by not in ON_THE_BOARD:
            score = self.rules.score_if_conceded(self.game.state, winner)
        elif self.started:
            score = self.rules.score(self.game.state)
        self.record.ending = Ending(by, winner, dict(score))
        self.record.undoable = []
        self.record.proposal = None

    def history(self, after: int = 0) -> list[LogRow]:
        return self.tx.log.after(self.id, after)

    def events(self, rows: Sequence[LogRow], seat: str | None) -> list[Event]:
        """What a seat may know of these entries. A move that can still be undone stays on its own side."""
        record, seating = self.record, self.seating
        own_side = seat and record.undo_seat and seating.side(seat) == seating.side(record.undo_seat)
        unseen = () if own_side or seating.cooperative else record.undoable
        read = decoder(list[self.rules.event_type]).decode  # type: ignore[name-defined]
        return [
            event
            for row in rows
            if row.number not in unseen
            for event in read(row.entry.events)
            if event.known_to(seat)
        ]

    def _restore(self, number: int) -> None:
        snapshot = self.tx.log.checkpoint(self.id, number)
        if snapshot is None:
            raise Refused(phrase("That is too long ago to undo."), id="too-long-ago")
        self.tx.log.strike_from(self.id, number)
        self.stored.snapshot, self._game = snapshot, None
        self.record.actions += 1

    def _write(self, entry: Entry, turn: int, before: bytes | None) -> None:
        self.record.entries += 1
        changes = changes_from(self.stored.baseline, before) if before else None
        self.tx.log.add(self.id, self.record.entries, turn, entry, self._chance.draws, changes)
        self._chance.draws = []
        self.stored.counter = self._chance.counter

    def _keep(self) -> None:
        assert self._game
        self.stored.snapshot = msgspec.json.encode(self._game.state)
        DECISION_CACHE.keep(self.rules.name, self.stored.snapshot, self._game.decisions)
        if result := self._game.result:
            self.end(EndedBy.RULES, result.winner)

    def _stale_buttons(self, seat: str) -> None:
        self.record.decision_numbers[seat] = self.record.decision_numbers.get(seat, 0) + 1

    def _stale_all_buttons(self) -> None:
        self.record.undoable = []
        for seat in self.record.seats:
            self._stale_buttons(seat.name)
