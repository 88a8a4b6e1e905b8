"""What the board page needs beside a message. None of it is worked out for a chat."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from bot.chat import Button, Guard, PageFacts
from bot.narration.language import Say
from bot.tables.menus import Path
from bot.tables.table import Table
from core.engine.decision import Option

TURN = "/turn"


def describe_buttons(facts: PageFacts, table: Table, buttons: Sequence[Button], say: Say) -> None:
    """Which hotspots each of a panel's buttons is about. The seats in the buttons have been checked."""
    taps, seats = table.presenter.taps, table.record.seats
    guards = (button.guard for button in buttons)
    for index in dict.fromkeys(g.seat for g in guards if g and g.game == table.id and g.seat is not None):
        if not (decision := table.decision(seats[index].name)):
            continue
        view: Any = table.game.view(decision.seat)
        options = {str(option.action): option for option in decision.options}
        for button in (each for each in buttons if each.guard and each.guard.seat == index):
            verb, *path = button.command.split()
            if option := options.get(button.command):
                facts.about[button.token] = tuple(taps.hotspots(view, option))
                facts.prospects[button.token] = taps.prospects(view, option, say)
                if option.commits:
                    facts.final.add(button.token)
            elif verb == TURN:
                facts.about[button.token] = tuple(path[-1:])
        for word, branch in _branches(table.presenter.arrange(view, decision.options)).items():
            facts.menus.setdefault(word, Button("", " ".join((TURN, *branch)), Guard(table.id, index)).token)


def _branches(options: Sequence[Option]) -> dict[str, Path]:
    """The fullest menu that each word opens, however deep it lies."""
    sizes = Counter(option.path[:depth] for option in options for depth in range(1, len(option.path) + 1))
    return {path[-1]: path for path, _ in reversed(sizes.most_common())}
