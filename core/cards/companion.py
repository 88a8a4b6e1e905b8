"""Drawing and reading action cards for people who play Fields of Fire on a real table.

Every rule comes from the referee's own tables. This only asks them in the right order.
"""

from collections.abc import Callable, Collection

from msgspec import Struct

from core.engine.phrase import Phrase, counted, phrase
from core.fof.charts import readings
from core.fof.charts.action_deck import WORDS, ActionCard, Mark
from core.fof.charts.hierarchies import EnemyAction, Situation, look_up
from core.fof.charts.readings import CombatResult, Drawn, Face
from core.fof.charts.terms import Activity, Experience, Letter, Tactic, Term

# One whole draw of so many cards.
Draw = Callable[[int], list[ActionCard]]

_EVENTS = 10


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
    entries = [(action, weight) for action, weight in cell if action not in impossible]
    action, drawn = entries[0][0] if entries else EnemyAction.NOTHING, tuple[Drawn, ...]()
    if len(entries) > 1:
        drawn = (_random(draw, sum(weight for _, weight in entries)),)
        action = readings.weighted(entries, int(drawn[0].value))
    question = phrase("Enemy activity, row {id}: {row}", id=row.id, row=row.name)
    verdict = (phrase("{action}.", action=action.label),)
    return Reading(question, drawn, verdict, "F-AI-1", action.name.lower())
