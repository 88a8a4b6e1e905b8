"""What a card orders."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from core.m44.campaign import staging
from core.m44.cards import ALL, CARDS, Card
from core.m44.combat.hits import class_face
from core.m44.combat.strikes import STRIKES
from core.m44.dice import Die
from core.m44.effects import EFFECTS, PLAIN, Effect
from core.m44.seats import in_sections, units_under
from core.m44.sides import side_of
from core.m44.specials.nations import extra_orders
from core.m44.state import CardInPlay, Quota, State
from core.m44.turn import dig_in
from core.m44.turn.orders import eligible, most_orders, orderable
from core.m44.unit_kinds import UNITS, Arm, UnitType
from core.m44.units import Unit

# The cards that cannot order trucks, each with its rule.
NOT_FOR_TRUCKS = {
    Card.CLOSE_ASSAULT: "T-CARD-5",
    Card.FIREFIGHT: "T-CARD-6",
    Card.BEHIND_ENEMY_LINES: "T-CARD-7",
    Card.DIG_IN: "T-CARD-8",
    Card.MEDICS: "T-CARD-9",
}


class CardOrders(Struct, frozen=True):
    quotas: tuple[Quota, ...] = ()
    effect: Card | None = None
    fallback: bool = False
    on_the_move: int = 0

    @property
    def most_units(self) -> int:
        if len(self.quotas) == 1:
            return min(self.quotas[0].count, len(self.quotas[0].units))
        return most_orders(self.quotas, eligible(self.quotas))


def grant(state: State, play: CardInPlay, units: list[Unit] | None = None) -> CardOrders:
    """For a card whose section, if it needs one, has been named. `units` are the seat's, if known already."""
    granted = _grant_on_the_board(state, play, units)
    if state.armies[side_of(play.seat)].stock.staged:
        return replace(granted, quotas=staging.with_staged(state, play, granted.quotas, granted.fallback))
    return granted


def _grant_on_the_board(state: State, play: CardInPlay, units: list[Unit] | None) -> CardOrders:
    card = play.acts_as
    if card is None:
        return CardOrders()
    kind, units = CARDS[card], units or units_under(state, play.seat)
    extra = extra_orders(state, side_of(play.seat))
    if kind.flanks:
        quotas = [_quota(state, units, kind.orders, (n,)) for n in play.sections]
        if extra and kind.orders != ALL:
            quotas.append(_quota(state, units, extra, play.sections))
        return CardOrders(tuple(quotas), on_the_move=kind.on_the_move if state.scenario.breakthrough else 0)
    allowed = [u for u in units if u.type is not UnitType.TRUCK] if card in NOT_FOR_TRUCKS else units
    named = of_named_class(state, card, allowed)
    if (kind.fallback and not named) or (card in STRIKES and state.visibility):  # M-DECK-3, X-NIGHT-3
        return CardOrders((_quota(state, allowed, 1 + extra),), fallback=True)
    if not kind.orders or card is Card.MEDICS:
        return CardOrders()
    effect = EFFECTS.get(card, PLAIN)
    fit = named if effect.moves else [unit for unit in named if _placed_for(state, effect, unit)]
    return CardOrders((_quota(state, fit, kind.orders + extra, play.sections),), effect.card)


def of_named_class(state: State, card: Card, units: list[Unit]) -> list[Unit]:
    arms = CARDS[card].arms
    if card is Card.DIG_IN and state.scenario.breakthrough:
        arms += (Arm.ARTILLERY,)  # X-BRK-14
    return [unit for unit in units if UNITS[unit.type].arm in arms] if arms else units


def dice_quotas(state: State, seat: str, faces: Sequence[Die]) -> tuple[Quota, ...]:
    """An order for each infantry face, armor face and star (M-CARD-18, X-OVL-12)."""
    units = units_under(state, seat)

    def quota(face: Die) -> Quota:
        arms = [arm for arm in Arm if face in (Die.STAR, class_face(arm))]
        on_the_board = orderable(state, [unit for unit in units if unit.kind.arm in arms])
        return Quota(on_the_board | staging.able_to_enter(state, side_of(seat), arms), faces.count(face))

    return tuple(quota(face) for face in (Die.INFANTRY, Die.ARMOR, Die.STAR) if face in faces)


def admitting(quotas: tuple[Quota, ...], unit_id: int, sections: set[int]) -> tuple[Quota, ...]:
    """The quotas, opened to a unit that is new on the board in those sections."""
    return tuple(
        replace(q, units=q.units | {unit_id}) if not q.sections or sections.intersection(q.sections) else q
        for q in quotas
    )


def _quota(state: State, units: list[Unit], count: int, sections: tuple[int, ...] = ()) -> Quota:
    return Quota(
        orderable(state, in_sections(state, units, sections) if sections else units), count, sections
    )


def _placed_for(state: State, effect: Effect, unit: Unit) -> bool:
    """For a card under which units stay where they are (M-CARD-13, M-CARD-14, M-CARD-15)."""
    if effect.digs_in:
        return dig_in.has_room(state, unit.at)
    return any(state.enemy_adjacent(unit.side, at) for at in unit.hexes) == effect.close_only
