"""Attacks that a slip of the thumb could throw away: their buttons, and the question before `End turn`."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.games.presenter import Menu
from core.engine.decision import Action, Option
from core.m44 import queries
from core.m44.actions import BATTLE, END, PASS, RESUPPLY, Ask
from core.m44.previews import AdvancePreview, OrderPreview
from core.m44.view import View

# The branch that `End turn` opens while there is something to lose.
ENDING = ("end",)
# After an attack's arguments: give up the remaining orders, and then make it.
NOW = "now"

_MOST_REMINDERS = 6


def early_attacks(view: View, options: Sequence[Option]) -> list[Option]:
    """What the ordered units could do at once, which the rules list only when the orders are settled."""
    if not any(option.action == PASS for option in options) or not queries.may_skip_orders(view):
        return []
    return [
        replace(option, action=Action(option.action.verb, (*option.action.args, NOW)))
        for option in queries.unused_attacks(view)
    ]


def is_early(option: Option) -> bool:
    return option.action.args[-1:] == (NOW,)


def asking_first(view: View, options: Sequence[Option]) -> list[Option]:
    """If ending would give something up, its button opens a menu that offers that once more."""
    ending = next((option for option in options if option.action == END), None)
    if ending is None:
        return list(options)
    others = [option for option in options if option is not ending]
    reminders = list(_at_stake(view, others))
    if not reminders and any(map(_attacks, queries.unused_attacks(view))):
        # They come after this step, or after the other generals' moves.
        reminders = [option for option in others if not option.path]
    if not reminders:
        return list(options)
    return [*others, *(replace(option, path=ENDING) for option in (*reminders[:_MOST_REMINDERS], ending))]


def without_reminders(menu: Menu) -> Menu:
    """Outside their own menu they only repeat other options."""
    if menu.path == ENDING:
        return menu
    return Menu(menu.decision, menu.path, [option for option in menu.options if option.path != ENDING])


def _at_stake(view: View, options: Sequence[Option]) -> Iterator[Option]:
    spends_the_card = queries.asked(view) in (Ask.TARGETS, Ask.PATIENT)
    yield from filter(_attacks, options)
    for option in options:
        preview = option.preview
        if (
            spends_the_card
            or (isinstance(preview, AdvancePreview) and preview.overrun)
            or (isinstance(preview, OrderPreview) and _only_needs_its_order(view, option, options))
        ):
            yield option


def _only_needs_its_order(view: View, order: Option, options: Sequence[Option]) -> bool:
    listed = any(_attacks(other) and other.action.args[0] == order.action.args[0] for other in options)
    return not listed and queries.has_target(view, order)


def _attacks(option: Option) -> bool:
    return option.action.verb in (BATTLE, RESUPPLY)
