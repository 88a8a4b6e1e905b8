"""Drawing and reading action cards for people who play Fields of Fire on a real table.

Every rule comes from the referee's own tables. This only asks them in the right order.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import TypeVar

from msgspec import Struct

from core.engine.phrase import Phrase, counted, phrase
from core.fof.charts import readings
from core.fof.charts.action_deck import WORDS, ActionCard, Mark
from core.fof.charts.hierarchies import EnemyAction, Situation, look_up
from core.fof.charts.packages import DIRECTIONS, PACKAGES, RANGE_DIE, Placement, package_title
from core.fof.charts.readings import CombatResult, Drawn, Face, VehicleResult
from core.fof.charts.terms import Activity, Experience, Letter, Tactic, Term, total
from core.fof.charts.terrain import CoverKind
from core.fof.fire.ncm import Ncm
from core.fof.grid import Direction

_T = TypeVar("_T")
# One whole draw of so many cards.
Draw = Callable[[int], list[ActionCard]]

_EVENTS = 10
_WAYS = {
    Direction.N: phrase("straight ahead"),
    Direction.NW: phrase("ahead and to the left"),
    Direction.NE: phrase("ahead and to the right"),
}
_TO_A_VEHICLE = {
    VehicleResult.BURNS: phrase(
        "It burns: crew and passengers become casualties, and the wreck gives +1 smoke."
    ),
    VehicleResult.KNOCKED_OUT: phrase(
        "Knocked out: place Wreck cover. Each crew step becomes an Exposed Fire Team under it and takes a "
        "hit, as does each passenger."
    ),
    VehicleResult.WITHDRAWS: phrase("It withdraws from the mission. Passengers stay, Exposed."),
    VehicleResult.PINNED: phrase("It is pinned, and cannot spot or concentrate."),
    VehicleResult.MISSED: phrase("The shot misses."),
}


class Reading(Struct, frozen=True):
    question: Phrase
    drawn: tuple[Drawn, ...]
    verdict: tuple[Phrase, ...]
    rule: str
    # The verdict, for programs.
    result: int | str
    modifiers: tuple[Term, ...] = ()


def _commands(number: int) -> Phrase:
    return counted("{n} command.", "{n} commands.", number)


def commands(draw: Draw, modifiers: tuple[Term, ...], *, activated: bool) -> Reading:
    (card,) = draw(1)
    face, printed = (Face.ACTIVATED, card.activated) if activated else (Face.INITIATIVE, card.initiative)
    number = readings.commands(card, modifiers, activated=activated)
    drawn = (Drawn(card.number, face, printed),)
    return Reading(face.label, drawn, (_commands(number),), "F-CMD-2", number, modifiers)


def general_initiative(draw: Draw, *, patrol: bool) -> Reading:
    (card,) = draw(1)
    number = readings.general_initiative(card, patrol=patrol)
    question = phrase("General initiative, halved for a patrol") if patrol else phrase("General initiative")
    drawn = (Drawn(card.number, Face.INITIATIVE, card.initiative),)
    return Reading(question, drawn, (_commands(number),), "F-3.3.2d", number)


def attempt(draw: Draw, wanted: Mark, count: int) -> Reading:
    cards = draw(count)
    found = readings.successes(cards, wanted)
    if not found:
        verdict = [phrase("Failure.")]
    elif found == 1:
        verdict = [phrase("Success.")]
    else:
        verdict = [phrase("Success on {n} cards: a critical, if this attempt has one.", n=found)]
    if wanted not in WORDS:
        verdict += [
            phrase("{icon} came up: check whether it spoils this attempt.", icon=spoiler.label)
            for spoiler in (Mark.JAM, Mark.SHORT)
            if readings.successes(cards, spoiler)
        ]
    question = counted("{mark} on {n} card", "{mark} on {n} cards", count, mark=wanted.label)
    return Reading(question, readings.read_attempt(cards, wanted), tuple(verdict), "F-GEN-3", found)


def _random(draw: Draw, size: int) -> Drawn:
    (card,) = draw(1)
    return Drawn(card.number, Face.RANDOM, readings.random_number(card, size), size)


def _pick(
    draw: Draw, entries: Sequence[tuple[_T, int]], impossible: Collection[_T] = ()
) -> tuple[_T | None, tuple[Drawn, ...]]:
    """By weight, with no draw if there is no choice (F-GEN-2)."""
    left = [(entry, weight) for entry, weight in entries if entry not in impossible]
    if len(left) <= 1:
        return left[0][0] if left else None, ()
    drawn = _random(draw, sum(weight for _, weight in left))
    return readings.weighted(left, int(drawn.value)), (drawn,)


def random_number(draw: Draw, size: int) -> Reading:
    drawn = _random(draw, size)
    verdict = (phrase("The number is {number}.", number=drawn.value),)
    return Reading(phrase("A number from 1 to {size}", size=size), (drawn,), verdict, "F-DECK-7", drawn.value)


def event(draw: Draw) -> Reading:
    (card,) = draw(1)
    question, icon = phrase("Higher-HQ event"), Drawn(card.number, Face.HIGHER_HQ, int(card.higher_hq))
    if not card.higher_hq:
        return Reading(question, (icon,), (phrase("No event."),), "F-3.1", 0)
    number = _random(draw, _EVENTS)
    verdict = (phrase("Event {number} of your mission's table.", number=number.value),)
    return Reading(question, (icon, number), verdict, "F-3.1", number.value)


def contact(draw: Draw, letter: Letter, activity: Activity) -> Reading:
    count = readings.contact_cards(letter, activity)
    cards = draw(count) if count else []
    made = readings.is_contact(cards)
    if not cards:
        verdict = phrase("Contact, with no draw.")
    else:
        verdict = phrase("Contact!") if made else phrase("No contact.")
    question = phrase("{letter} at {activity}", letter=letter.label, activity=activity.label)
    drawn = readings.read_attempt(cards, Mark.CONTACT)
    return Reading(question, drawn, (verdict,), "F-PC-3", "contact" if made else "none")


def combat(draw: Draw, ncm: int, experience: Experience) -> Reading:
    (card,) = draw(1)
    result = readings.combat_result(card, ncm)
    question = phrase(
        "Combat at {ncm} against a {experience} unit",
        ncm=f"{readings.clamped(ncm):+d}",
        experience=experience.label,
    )
    drawn = Drawn(card.number, Face.COMBAT, result.value)
    if result is not CombatResult.HIT:
        pinned = result is CombatResult.PIN
        verdict = (
            phrase("Pin: the unit is pinned.") if pinned else phrase("Miss: remove any pin from the unit.")
        )
        return Reading(question, (drawn,), (verdict,), "F-HIT-1", result.value)
    (second,) = draw(1)
    letters = "".join(readings.hit_effects(second, experience))
    effect = Drawn(second.number, Face.HIT_EFFECT, letters)
    verdicts = [phrase("Hit: {effects}. The unit and its teams are pinned.", effects=effect.label)]
    if len(letters) > 1:
        verdicts.append(phrase("A unit of one step takes only the first."))
    return Reading(question, (drawn, effect), tuple(verdicts), "F-HIT-2", f"{result} {letters}")


def enemy_activity(
    draw: Draw, situation: Situation, tactic: Tactic, impossible: Collection[EnemyAction] = ()
) -> Reading:
    """Actions that proved impossible are struck off before the draw (F-GEN-2)."""
    row, cell = look_up(situation, tactic)
    picked, drawn = _pick(draw, cell, impossible)
    action = EnemyAction.NOTHING if picked is None else picked
    question = phrase("Enemy activity, row {id}: {row}", id=row.id, row=row.name)
    verdict = (phrase("{action}.", action=action.label),)
    return Reading(question, drawn, verdict, "F-AI-1", action.name.lower())


def net_modifier(ncm: Ncm) -> Reading:
    verdict = [phrase("The NCM is {ncm}, from: {fire}.", ncm=f"{ncm.value:+d}", fire=ncm.vof.label)]
    if total(ncm.modifiers) != ncm.value:
        verdict.append(
            phrase("The sum of {sum} is beyond the cards' scale.", sum=f"{total(ncm.modifiers):+d}")
        )
    return Reading(phrase("Net combat modifier"), (), tuple(verdict), "F-NCM-1", ncm.value, ncm.modifiers)


def shot(draw: Draw, modifiers: tuple[Term, ...], *, attempt_cards: int = 0, quick: bool = False) -> Reading:
    """With `attempt_cards`, the weapon must first pass a Grenade attempt."""
    question, tried = phrase("Anti-tank shot"), draw(attempt_cards) if attempt_cards else []
    drawn = readings.read_attempt(tried, Mark.GRENADE)
    if tried and not readings.successes(tried, Mark.GRENADE):
        return Reading(
            question,
            drawn,
            (phrase("The Grenade attempt fails, and the round is spent."),),
            "F-VEH-4",
            "failed",
        )
    (card,) = draw(1)
    score = total(modifiers) + card.anti_tank
    result = readings.vehicle_result(score)
    verdict = [phrase("The total is {total}.", total=f"{score:+d}"), _TO_A_VEHICLE[result]]
    if quick and score in readings.QUICK_SHOT_TOTALS:
        verdict.append(phrase("The weapon may shoot again at once, if it has a round."))
    drawn += (Drawn(card.number, Face.ANTI_TANK, card.anti_tank),)
    return Reading(question, drawn, tuple(verdict), "F-VEH-5", result.value, modifiers)


def package(draw: Draw, column: Sequence[str], impossible: Collection[str] = ()) -> Reading:
    """One of the default packages, and where each of its units stands."""
    question = phrase("Enemy package")
    name, drawn = _pick(draw, list(Counter(column).items()), impossible)
    if name is None:
        return Reading(
            question, (), (phrase("No package is left, so there is no contact."),), "F-PKG-1", "none"
        )
    verdict = [phrase("{action}.", action=package_title(name))]
    if PACKAGES[name].mines or PACKAGES[name].incoming:
        verdict.append(phrase("Its marker goes on the triggering card, active at once."))
    for number, unit in enumerate(PACKAGES[name].units, 1):
        place, cards = _place(draw, unit)
        verdict.append(phrase("Unit {number}: {notes}.", number=number, notes=(*place, *_state(unit))))
        drawn += cards
    return Reading(question, drawn, tuple(verdict), "F-PKG-1", name)


def _place(draw: Draw, unit: Placement) -> tuple[list[Phrase], tuple[Drawn, ...]]:
    """F-PKG-3."""
    drawn = (_random(draw, RANGE_DIE),) if unit.draws_range else ()
    number = int(drawn[0].value) if drawn else 0
    if unit.is_point_blank(number):
        return [phrase("on the triggering card")], drawn
    way, cards = _pick(draw, DIRECTIONS)
    assert way
    far = (
        phrase("on the adjacent card")
        if unit.is_close(number)
        else phrase("as far as its range and sight allow")
    )
    return [_WAYS[way], far], drawn + cards


def _state(unit: Placement) -> Iterator[Phrase]:
    if unit.cover:
        yield CoverKind(unit.cover).label
    yield phrase("placed spotted") if unit.spotted else phrase("placed unspotted")
    if unit.exposed:
        yield phrase("Exposed")
    if unit.holds_fire:
        yield phrase("holding fire until clean-up")
    if unit.leader:
        yield phrase("with a leader, if one is free")


def direction(draw: Draw, impossible: Collection[Direction] = ()) -> Reading:
    way, drawn = _pick(draw, DIRECTIONS, impossible)
    verdict = (
        phrase("Place the unit {way}.", way=_WAYS[way])
        if way
        else phrase("No direction is left. Leave the unit out or, if it is the first, draw another package.")
    )
    return Reading(
        phrase("Direction of an enemy unit"), drawn, (verdict,), "F-PKG-3", way.value if way else "none"
    )
