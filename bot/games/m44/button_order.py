"""The order in which the panel's buttons stand."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.games.m44.ending import asking_first, early_attacks
from bot.games.m44.labels import ATTACKS, HAS_TARGET, MAY_BATTLE, MAY_RESUPPLY, sign
from core.engine.decision import Option
from core.m44.actions import BATTLE, END, PASS
from core.m44.board import Hex, col_row, distance
from core.m44.opponent.haulage import truck_ranks
from core.m44.previews import BattlePreview, Choice, MovePreview
from core.m44.view import View
from renderers.m44.layout import shown_at

_MOST_ATTACKS_BESIDE_UNITS = 3


def arrange(view: View, options: Sequence[Option], shown: tuple[str, ...] | None) -> list[Option]:
    """Units that wait for orders come first, and the ways to stop last."""
    ordered = {view.board.names[order.at] for order in view.orders}
    enemies = [unit.at for unit in view.units if unit.side is not view.active]
    options = [*options, *early_attacks(view, options)]
    hauls = _truck_moves(view, [option for option in options if shown in (None, option.path)])

    def across(at: Hex) -> tuple[int, int]:
        return col_row(shown_at(view.board, at, view.turned))

    def rank(option: Option) -> tuple[int, ...]:
        preview = option.preview
        if option.action in (PASS, END):
            return 3, option.action == END
        at = view.board.find(option.path[0]) if option.path else None
        if isinstance(preview, Choice) and preview.at is not None and view.focus and at is None:
            return 1, distance(preview.at, view.focus[0])
        if isinstance(preview, BattlePreview):
            return 1, 0, *across(preview.origin), -preview.dice
        if at is None:
            return (1,)
        unit = (2 if option.path[0] in ordered else 0, *across(at))
        if not isinstance(preview, MovePreview):
            return *unit, 0
        if shown not in (None, option.path):
            return *unit, 1
        end = preview.path[-1]
        if at in hauls:
            return *unit, 1, bool(preview.hazard), *hauls[at][end], *across(end)
        nearest = min([distance(end, enemy) for enemy in enemies], default=0)
        promise = (MAY_RESUPPLY, HAS_TARGET, MAY_BATTLE, "").index(sign(view, option))
        return *unit, 1, promise, nearest, *across(end)

    ranked = sorted(options, key=rank)
    waiting = any(option.path and option.path[0] not in ordered for option in options)
    if waiting and sum(option.action.verb == BATTLE for option in options) > _MOST_ATTACKS_BESIDE_UNITS:
        ranked = [replace(each, path=ATTACKS) if each.action.verb == BATTLE else each for each in ranked]
    return asking_first(view, ranked)


def _truck_moves(view: View, options: Sequence[Option]) -> dict[Hex, dict[Hex, tuple[int, ...]]]:
    """Trucks have no business with the nearest enemy, so each ranks its hexes in its own way."""
    ranks = {}
    for unit in view.units:
        if unit.kind.supplies and not unit.kind.weapon:
            own = (option.preview for option in options if option.path == (view.board.names[unit.at],))
            if ends := [preview.path[-1] for preview in own if isinstance(preview, MovePreview)]:
                ranks[unit.at] = truck_ranks(view, unit, ends)
    return ranks
