"""One command being answered: its arguments, its place, and the ways to reply."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from bot.chat import MAX_NAVIGATION, TERMINAL, Button, Guard, Message, Person, Request
from bot.commands.outside import Outcomes
from bot.commands.refusal_with_buttons import RefusedWithButtons
from bot.games.presenter import Scene
from bot.narration.language import Say, spellings
from bot.store.outbox import Outgoing
from bot.store.places import StoredPlace
from bot.tables.menus import paged
from bot.tables.panel import Panel
from bot.tables.seen_positions import game_seen_by, own_view, sees_private_moves
from bot.tables.series import successor
from bot.tables.table import Table
from bot.tables.unit_of_work import UnitOfWork
from core.engine.names import find, quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

T = TypeVar("T")


class Call:
    def __init__(
        self,
        work: UnitOfWork,
        request: Request,
        here: StoredPlace,
        guard: Guard | None = None,
    ) -> None:
        self.work = work
        self.tx = work.tx
        self.now = work.now
        self.request = request
        self.person = request.person
        self.here = here
        self.guard = guard
        self.name = ""
        self.words: list[str] = []
        self.keywords: dict[str, str] = {}
        self.say = Say(here.record.language)
        self.messages: list[Message] = []
        self.data: dict[str, Any] = {}
        self.outcomes = Outcomes()
        self._jobs = 0
        # Set by a command that has stored one part of a long task. It is run again, in the chat's next turn.
        self.unfinished = False
        # The game that this command is about, once it has been looked for and found.
        self._table: Table | None = None

    # Arguments

    @property
    def rest(self) -> str:
        return " ".join(self.words)

    @property
    def page(self) -> int:
        return whole_number(self.keywords.get("page", "1"))

    def choice(self, typed: str, choices: Sequence[str]) -> str:
        return find(typed, ((choice, choice) for choice in choices), phrase("choice"))

    def person_named(self, typed: str) -> Person:
        name, platform = typed.lstrip("@"), self.person.platform
        for person in (*self.request.mentioned, self.person):
            if name == person.id or (person.handle and name.casefold() == person.handle.casefold()):
                return person
        if platform == TERMINAL and name:
            return Person(TERMINAL, name.casefold(), name)
        if known := self.tx.people.by_handle(platform, name):
            return known
        raise Refused(
            phrase('I do not know "{name}" yet. Mention them, or let them tap Join.', name=quoted(typed)),
            id="unknown-person",
        )

    # The game

    def refusal(self, refused: Refused) -> str:
        reason = refused.reason
        with suppress(Refused):
            if reason.facts and (table := self.table).started:
                reason = table.presenter.as_shown(reason, table.game.view(None))
        return self.say.refusal(Refused(reason, refused.rule))

    def find_table(self) -> Table | None:
        """The game that the button names, or else the one last opened in this place."""
        if self._table is None:
            if self.guard:
                self._table = self._reach(self.guard.game)
            else:
                # The one that was visited may since have been removed.
                ids = filter(None, (self.here.record.visiting, self.here.game_id))
                self._table = next(filter(None, map(self.work.table, ids)), None)
                # A private chat goes on to the next game, as the group does.
                if self._table and self.here.record.visiting and (later := self.game_after(self._table)):
                    self._table = self._reach(later.id)
        return self._table

    def game_after(self, table: Table) -> Table | None:
        """The one that has followed a finished game, if the speaker has a seat in it."""
        home = table.record.homes.get(self.person.key) if table.over else None
        later = successor(self.work, table, self.tx.places.get(home), self.person) if home else None
        return later if later and later.seating.seats_of(self.person) else None

    def turn_to(self, game_id: int) -> Table:
        """Make another game the one that this command is about, such as one that it has just opened."""
        self.here = self.tx.places.get(self.here.id)
        self.guard, self._table = Guard(game_id), None
        return self.table

    def look_back(self, table: Table) -> Table:
        """Make a finished game the one that this command is about. The caller has checked who may see it."""
        self._table = table
        return table

    def _reach(self, game_id: int) -> Table:
        """A game may be opened where its table has stood, and by its players in private."""
        table, here = self.work.table(game_id), self.here
        if table is None or not (
            game_id == here.game_id
            or self._is_home_of(table)
            or self.tx.links.has(game_id, here.id)
            or (here.record.private and table.seating.seats_of(self.person))
            or (here.record.private and self.person.key in table.record.lenders.values())
        ):
            if here.record.private:
                # On Telegram, a spectator's first tap on the board's button only starts his private chat.
                raise Refused(
                    phrase(
                        "You have no seat in that game. To watch it, ask for the board in its own chat again."
                    )
                    if self.name == "board"
                    else phrase("You have no seat in that game. Join or follow it in its own chat."),
                    id="no-seat",
                )
            raise Refused(phrase("That game is not played here. /games lists yours."), id="not-played-here")
        visiting = None if game_id == here.game_id else game_id
        if here.record.private and here.record.visiting != visiting and not self.request.on_page:
            here.record.visiting = visiting
            self.tx.places.save(here)
        return table

    @property
    def table(self) -> Table:
        if table := self.find_table():
            return table
        raise RefusedWithButtons(
            phrase("There is no game here yet. Start one with /new."),
            self.button(phrase("New game"), "/new", primary=True),
            id="no-game",
        )

    def presides(self) -> bool:
        """An admin of the chat that opened the game. Anyone can be the admin of a chat that he links."""
        return self.request.admin and self._is_home_of(self.table) and not self.here.record.private

    def _is_home_of(self, table: Table) -> bool:
        """This place opened the game, or stands in for the thread that the game could not get."""
        home = table.stored.place_id
        return self.here.id == home or self.here.id == self.tx.places.get(home).record.parent

    def seats(self) -> list[str]:
        """The speaker's seats that this command may mean, those awaited first. A spectator has none."""
        table = self.table
        mine = table.seating.playable_by(self.person)
        named = self._named_seat(table)
        if named is None:
            return sorted(mine, key=lambda seat: table.decision(seat) is None)
        if named not in mine:
            raise Refused(
                phrase(
                    "That is for {seat}, which is not your seat. /turn opens your own panel.",
                    seat=table.seating.title(named),
                ),
                id="not-your-seat",
            )
        return [named]

    def viewer(self) -> str | None:
        return next(iter(self.seats()), None)

    def seat(self) -> str:
        if seat := self.viewer():
            return seat
        if self.table.seating.empty and not self.table.over:
            raise RefusedWithButtons(
                phrase("You have no seat in this game. Take one with /join."),
                self.button(phrase("Join"), "/join", primary=True),
                id="no-seat",
            )
        raise Refused(
            phrase("You have no seat in this game. You can follow it with /map and /log."), id="no-seat"
        )

    def seat_named(self, typed: str) -> str:
        seats = self.table.record.seats
        named = [(name, seat.name) for seat in seats for name in (seat.name, *spellings(seat.title))]
        return find(typed, named, phrase("seat"))

    def view(self) -> Any:
        return own_view(self.table, self.person, self.viewer(), aloud=self.request.aloud)

    def public_view(self) -> Any:
        """A spectator's, but with the moves of the speaker's own side that can still be undone."""
        return game_seen_by(self.table, self.viewer()).view(None)

    @property
    def sees_private_moves(self) -> bool:
        """Then whatever shows him the position is a secret."""
        return sees_private_moves(self.table, self.viewer()) and not self.request.aloud

    def panel(self, seat: str | None = None) -> Panel:
        """The panel of that seat while it is awaited, or else of the speaker's next one that is."""
        table, seat = self.table, seat or self.seat()
        if table.decision(seat) is None:
            seat = next(
                (other for other in table.seating.playable_by(self.person) if table.decision(other)), seat
            )
        return Panel(table, self.person, seat, self.say, self.request.aloud, self.request.page_size)

    def _named_seat(self, table: Table) -> str | None:
        if self.guard and self.guard.seat is not None:
            if self.guard.seat >= len(table.record.seats):
                raise Refused(
                    phrase("That button is not one of mine. /turn opens your panel."), id="foreign-button"
                )
            return table.record.seats[self.guard.seat].name
        return self.seat_named(self.keywords["seat"]) if "seat" in self.keywords else None

    # Slow work

    def outside(self, prepare: Callable[[], Callable[[], T]]) -> T:
        """Have slow work done in another process, as in `call.outside(lambda: partial(read, file.data))`.

        `prepare` is called once, in the transaction, and gives a job that can be pickled. The transaction is
        then rolled back, and the command is run again from its start once the job is done. This time it gets
        the job's result here, or its refusal. The game may have moved on in between.
        """
        self._jobs += 1
        key = self._jobs, prepare.__code__, self._table and self._table.id
        result: T = self.outcomes.of(key, prepare)
        return result

    # Replies

    def answer(self, message: Message) -> None:
        self.messages.append(message)

    def note(self, words: Phrase, *buttons: Button, secret: bool = False) -> None:
        self.answer(Message(text=self.say(words), buttons=buttons, secret=secret))

    def button(self, label: Phrase, command: str, *, primary: bool = False) -> Button:
        """A button for the game that this command has opened, if any."""
        return Button(self.say(label), command, self._table_guard(), primary)

    def ask(self, question: Phrase, buttons: Sequence[Button], command: str, title: str = "") -> None:
        """Offer any number of buttons. `command` asks the same again, and gets the number of the page."""
        shown, next_page = paged(
            buttons, self.page, command, self.say, self._table_guard(), self.request.page_size
        )
        self.answer(Message(title=title, text=self.say(question), buttons=tuple(shown), navigation=next_page))

    def show(self, scene: Scene, *, secret: bool = False, navigation: Sequence[Button] = ()) -> None:
        """Answer with a scene. A player is also offered the way back to his panel."""
        guard = self._table_guard()
        buttons = [button if button.guard else replace(button, guard=guard) for button in scene.buttons]
        typed = " ".join((f"/{self.name}", *self.words))
        shown, next_page = paged(buttons, self.page, typed, self.say, guard, self.request.page_size)
        navigation = [*next_page, *navigation, *self.back_to_the_game()]
        self.answer(
            Message(
                title=scene.title,
                text=scene.text,
                picture=scene.picture,
                buttons=tuple(shown),
                navigation=tuple(navigation[:MAX_NAVIGATION]),
                secret=secret,
            )
        )
        self.data.update(scene.data)

    def back_to_the_game(self) -> list[Button]:
        """For a player of the running game that this command has found, if any."""
        table = self._table
        if table and table.started and not table.over and table.seating.seats_of(self.person):
            return [self.button(phrase("Back to the game"), "/turn")]
        return []

    def post(self, message: Message) -> None:
        """For everyone in this place."""
        self.work.send(self.here, Outgoing(message))

    def tell(self, person: Person, message: Message) -> None:
        """For one other person, in private."""
        self.work.send(self.here, Outgoing(message, to=person))

    def new_key(self, occasion: str = "") -> bytes:
        """A secret. Under `--seed` it depends only on the seed and the occasion."""
        return self.work.new_key(occasion)

    def _table_guard(self) -> Guard | None:
        return Guard(self._table.id) if self._table else None


def whole_number(typed: str) -> int:
    if typed.isascii() and typed.isdigit() and len(typed) <= 9:
        return int(typed)
    raise Refused(
        phrase('"{typed}" should be a whole number, such as 2.', typed=quoted(typed)), id="not-a-number"
    )
