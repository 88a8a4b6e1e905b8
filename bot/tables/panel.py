"""The private panel: one message with a picture, one question and the legal answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from bot.chat import MAX_ALERT, MAX_ANSWERS, MAX_NAVIGATION, Button, Guard, Message, Person
from bot.games.presenter import Menu, Scene
from bot.narration.language import Say
from bot.narration.layout import lines, paragraphs
from bot.tables.card_notes import note_lines, note_takers
from bot.tables.menus import Level, Path, level_at, numbered, paged
from bot.tables.seen_positions import own_view
from bot.tables.series_lines import series_goes_on
from bot.tables.table import Table
from bot.tables.wording import ending_under_a_scene, waiting_line
from core.engine.decision import Action, Decision, Option
from core.engine.event import Event
from core.engine.phrase import phrase
from core.engine.planning import ASIDES


def begins_with(action: Action, start: Action) -> bool:
    typed = [word.casefold() for word in start.args]
    return action.verb == start.verb and [word.casefold() for word in action.args[: len(typed)]] == typed


def warned(label: str, option: Option) -> str:
    """A die marks the button of whatever cannot be undone."""
    return f"{label} 🎲" if option.commits and "🎲" not in label else label


@dataclass
class Panel:
    table: Table
    person: Person
    seat: str
    say: Say
    aloud: bool = False
    page_size: int = MAX_ANSWERS

    @cached_property
    def view(self) -> Any:
        return own_view(self.table, self.person, self.seat, aloud=self.aloud)

    def message(
        self, events: Sequence[Event] = (), path: Path = (), page: int = 1, begun: Action | None = None
    ) -> Message:
        """`begun` is a typed action that lacks arguments: only the ways to complete it are offered."""
        presenter, decision = self.table.presenter, self.table.decision(self.seat)
        known = [event for event in events if event.known_to(None if self.aloud else self.seat)]
        waiting, offered = decision is None, self.table.options(self.seat)
        if decision is None and not offered:
            return self._waiting(presenter.panel(self.view, None, known, self.say))
        decision = decision or Decision(self.seat, ASIDES, offered)
        if decision.secret_slots and self.aloud:
            return self._by_numbers(decision, presenter.panel(self.view, None, known, self.say))
        options = [option for option in offered if not begun or begins_with(option.action, begun)]
        level = self._level(options, path)
        menu = Menu(decision, level.path, level.options)
        at_top = level.back is None and not begun
        extras = (
            [*self._note_button(), *self._other_seats(), *(self._queueing() if waiting else ())]
            if at_top
            else []
        )
        entries = [*level.entries, *extras]
        command = str(begun) if begun else " ".join(("/turn", *level.path))
        shown, next_page = paged(entries, page, command, self.say, self._guard(), self.page_size)
        scene = presenter.panel(self.view, menu, known, self.say)
        navigation = [*self._back(level, begun), *next_page, *self._undo()]
        if waiting and at_top:
            navigation += self._while_waiting()
        if not navigation:
            # Only as a turn begins, when the row has room.
            navigation = self.flip_button()
        ending = waiting_line(self.table, self.say) if waiting else ""
        return self._compose(scene, ending, [self._button(menu, entry) for entry in shown], navigation)

    def _level(self, options: Sequence[Option], path: Path) -> Level:
        level = level_at(self.table.presenter.arrange(self.view, options, path), path)
        # The path may have led on to another menu.
        return level if level.path == path else self._level(options, level.path)

    def numbered_options(self) -> list[Option]:
        """What each public number stands for, while the seat owes a secret decision."""
        decision = self.table.decision(self.seat)
        if decision is None or not decision.secret_slots:
            return []
        number = self.table.record.decision_numbers.get(self.seat, 0)
        return numbered(decision, self.table.stored.key, f"slots:{self.seat}:{number}")

    def numbers_alert(self) -> str:
        decision = self.table.decision(self.seat)
        options = self.numbered_options()
        if decision is None or not options:
            return ""
        view, menu = self.table.game.view(self.seat), Menu(decision, (), decision.options)
        labels = [self.table.presenter.option_label(view, menu, option, self.say) for option in options]
        return fitted([f"{number} {label}" for number, label in enumerate(labels, 1)])

    def flip_button(self) -> list[Button]:
        if self.aloud or self.table.presenter.turned(self.view) is None:
            return []
        if self.table.tx.people.get(self.person).from_own_side:
            return [Button(self.say(phrase("Table's view")), "/flip off", self._guard())]
        return [Button(self.say(phrase("From my side")), "/flip on", self._guard())]

    def _note_button(self) -> list[Button]:
        if self.aloud or not note_takers(self.table, self.person, self.seat, self.view):
            return []
        return [Button(self.say(phrase("✉ Add a note")), "/tell", self._guard())]

    def _waiting(self, scene: Scene) -> Message:
        table, say = self.table, self.say
        if table.over:
            onward = Button(say(phrase("Go on")), "/onward", Guard(table.id), primary=True)
            ways = [onward] if series_goes_on(table) else []
            return self._compose(scene, ending_under_a_scene(table, say), [], ways)
        buttons = [*self._note_button(), *self._other_seats(), *self._queueing()]
        return self._compose(
            scene, waiting_line(table, say), buttons, [*self._undo(), *self._while_waiting()]
        )

    def _while_waiting(self) -> list[Button]:
        again = Button(self.say(phrase("Refresh")), "/turn", Guard(self.table.id))
        return [again, Button(self.say(self.table.presenter.hand_name), "/hand", self._guard())]

    def _queueing(self) -> list[Button]:
        planning, seating = self.table.rules.planning, self.table.seating
        return [
            Button(
                self.say(phrase("Queue orders: {seat}", seat=seating.title(seat))),
                "/queue",
                self._guard(seat),
            )
            for seat in seating.seats_of(self.person)
            if planning and planning.may_plan(self.table.game.state, seat)
        ]

    def _by_numbers(self, decision: Decision, scene: Scene) -> Message:
        numbers = range(1, decision.secret_slots + 1)
        buttons = [Button(str(number), f"/pick {number}", self._guard(fresh=True)) for number in numbers]
        how = phrase("{name}: tap Hand to see what each number means, then tap one.", name=self.person.name)
        hand = Button(self.say(phrase("Hand")), "/hand", self._guard(), primary=True)
        return self._compose(scene, self.say(how), buttons, [hand, *self._undo()])

    def _compose(self, scene: Scene, ending: str, buttons: list[Button], navigation: list[Button]) -> Message:
        extras = [replace(button, guard=self._guard()) for button in scene.buttons]
        menu = Button(self.say(phrase("Menu")), "/more", Guard(self.table.id))
        notes = () if self.aloud else note_lines(self.table, self.seat, self.view)
        return Message(
            title=scene.title,
            text=paragraphs(lines(*map(self.say, notes)), scene.text, ending),
            picture=scene.picture,
            buttons=tuple(map(self._typed, buttons)),
            navigation=tuple(map(self._typed, [*navigation, *extras, menu][:MAX_NAVIGATION])),
            secret=not self.aloud,
        )

    def _button(self, menu: Menu, entry: Option | Path | Button) -> Button:
        presenter = self.table.presenter
        if isinstance(entry, Button):
            return entry
        if isinstance(entry, tuple):
            label = presenter.branch_label(self.view, menu, entry, self.say)
            return Button(label, " ".join(("/turn", *entry)), self._guard())
        label = warned(presenter.option_label(self.view, menu, entry, self.say), entry)
        return Button(label, str(entry.action), self._guard(fresh=True))

    def _other_seats(self) -> list[Button]:
        """A way to each other seat that this person is awaited in."""
        buttons = []
        for seat in self.table.seating.playable_by(self.person):
            if seat == self.seat or not (decision := self.table.decision(seat)):
                continue
            other = Panel(self.table, self.person, seat, self.say, self.aloud)
            if len(decision.options) == 1 and not decision.secret_slots:
                buttons.append(other._button(Menu(decision, (), decision.options), decision.options[0]))
            else:
                title = self.say(self.table.seating.title(seat))
                buttons.append(Button(f"{title} ▸", "/turn", other._guard()))
        return buttons

    def _back(self, level: Level, begun: Action | None) -> list[Button]:
        if level.back is None and not begun:
            return []
        return [Button(self.say(phrase("◂ Back")), " ".join(("/turn", *(level.back or ()))), self._guard())]

    def _undo(self) -> list[Button]:
        record = self.table.record
        if not record.undoable or record.undo_seat not in self.table.seating.playable_by(self.person):
            return []
        return [Button(self.say(phrase("Undo")), "/undo", self._guard(record.undo_seat, fresh=True))]

    def _guard(self, seat: str | None = None, *, fresh: bool = False) -> Guard:
        seat = seat or self.seat
        number = self.table.record.decision_numbers.get(seat, 0) if fresh else None
        return Guard(self.table.id, self.table.seating.index(seat), number)

    @cached_property
    def _several_seats(self) -> bool:
        seats = self.table.seating.playable_by(self.person)
        return len([seat for seat in seats if self.table.decision(seat)] or seats) > 1

    def _typed(self, button: Button) -> Button:
        if not self._several_seats or button.guard is None or button.guard.seat is None:
            return button
        return replace(
            button, typed=f"{button.command} seat={self.table.record.seats[button.guard.seat].name}"
        )


def fitted(rows: Sequence[str]) -> str:
    """All the lines in one pop-up, the longest cut first. Telegram counts in UTF-16 units."""
    for width in range(max(map(len, rows), default=1), 0, -1):
        text = "\n".join(row[:width] for row in rows)
        if len(text.encode("utf-16-le")) <= 2 * MAX_ALERT:
            return text
    return ""
