"""Tips on the panel of the lesson. They go by the step, so they hold however the learner plays."""

from bot.games.m44.labels import actor
from bot.games.presenter import Menu
from bot.narration.language import Say
from core.engine.phrase import Phrase, phrase
from core.m44.actions import BATTLE, END, RESUPPLY, Ask
from core.m44.scenarios import builtin_scenarios
from core.m44.unit_kinds import UnitType
from core.m44.view import View

_LESSON = "first-lesson"
_TURNS_WITH_TIPS = 8

_TIPS = {
    Ask.CARD: phrase(
        "💡 Each turn you play one card. It says which units may act, and its button says how many you have "
        "there. Nothing is final until you tap a button with 🎲: until then, Undo takes anything back."
    ),
    Ask.ORDERS: phrase(
        "💡 Tap a unit, then where it goes. Only ordered units act, so give Stay to one that should fire "
        "from where it is. Bring the trucks next to a unit that has lost figures."
    ),
    Ask.TAKE_GROUND: phrase("💡 The enemy's hex is free, and you may step in. Tanks may then battle again."),
    Ask.OVERRUN: phrase("💡 Tanks that have taken ground get this one extra battle."),
    Ask.RETREAT: phrase("💡 Each flag pushes a unit one hex toward its own edge. Look for cover."),
    Ask.KEEP: phrase("💡 A Recon orders little, but lets you pick the better of two new cards."),
}
_MOVING = {
    UnitType.INFANTRY: phrase(
        "💡 Nearer is stronger: infantry rolls 3 dice at 1 hex, 2 at 2 and 1 at 3. It may move 1 hex and "
        "battle. Forests and towns give cover, but no unit battles in the turn in which it enters them."
    ),
    UnitType.ARMOR: phrase("💡 Tanks move up to 3 hexes and still battle, with 3 dice up to 3 hexes away."),
    UnitType.TRUCK: phrase("💡 The buttons are the hexes in reach. Go next to a unit with a red number."),
}
_RESUPPLYING = phrase(
    "💡 Trucks never fight. Tap Resupply: each truck figure becomes a figure of the unit next to it, "
    "which then rests for this turn."
)
_BATTLING = phrase(
    "💡 Tap an attack to roll. A die hits on the target's own symbol or a grenade, and a flag drives it "
    "back. Destroy a unit's last figure to win a medal."
)
_ENDING = phrase("💡 That is a whole turn. The computer plays next, and the table then shows what it did.")


def advice(view: View, menu: Menu, say: Say) -> str:
    """Nothing outside the lesson. In its first turn, also the briefing's next numbered step."""
    if not view.scenario.practice or view.turn > _TURNS_WITH_TIPS or view.seat != view.scenario.first:
        return ""
    if view.scenario.name != builtin_scenarios()[_LESSON].name:
        return ""
    tip, step = _tip(view, menu)
    plan = view.scenario.text(say.language).briefing.splitlines() if view.turn == 1 else []
    return "\n".join([*([say(tip)] if tip else []), *(f"👉 {line}" for line in plan[step : step + 1])])


def _tip(view: View, menu: Menu) -> tuple[Phrase | None, int]:
    """The tip, and how many of the briefing's steps lie behind."""
    kind, verbs = Ask(menu.decision.kind), {option.action.verb for option in menu.options}
    if kind is Ask.CARD:
        return _TIPS[kind], 0
    if kind is Ask.ORDERS and len(view.orders) < 2:
        unit = actor(view, menu.options[0]) if menu.path else None
        tip = _MOVING.get(unit.type) if unit else _TIPS[kind]
        ordered = {held.type for order in view.orders if (held := view.unit_at(order.at))}
        return tip, 2 if UnitType.TRUCK in ordered else 1
    if RESUPPLY in verbs:
        return _RESUPPLYING, 3
    if BATTLE in verbs and kind is not Ask.OVERRUN:
        return _BATTLING, 4
    return _ENDING if verbs == {END.verb} else _TIPS.get(kind), 5
