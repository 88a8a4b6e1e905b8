"""Reading action cards for a purpose."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import comb
from typing import TypeVar

from msgspec import Struct

from core.engine.phrase import Phrase, phrase
from core.fof.charts.action_deck import ACTION_CARDS, WORDS, ActionCard, Mark
from core.fof.charts.terms import Activity, Experience, Letter, Named, Source, Term, Vof, terms, total

T = TypeVar("T")

LARGEST_RANDOM = 12
WORST_NCM, BEST_NCM = -4, 6
ATTEMPT_CARDS = 2


class CombatResult(Named):
    MISS = "miss", phrase("Miss")
    PIN = "pin", phrase("Pin")
    HIT = "hit", phrase("Hit")


class HitEffect(Named):
    CASUALTY = "C", phrase("Casualty")
    PARALYZED = "P", phrase("Paralyzed Team")
    LITTER = "L", phrase("Litter Team")
    FIRE = "F", phrase("Fire Team")
    ASSAULT = "A", phrase("Assault Team")


class Face(Named):
    """The part of a card that is read."""

    ACTIVATED = "activated", phrase("Activated commands")
    INITIATIVE = "initiative", phrase("Initiative commands")
    WORD = "word", phrase("Word")
    ICON = "icon", phrase("Icon")
    HIGHER_HQ = "higher_hq", phrase("Higher-HQ icon")
    ANTI_TANK = "anti_tank", phrase("Anti-tank number")
    COMBAT = "combat", phrase("Combat result")
    HIT_EFFECT = "hit_effect", phrase("Hit effect")
    RANDOM = "random", phrase("Random number")


class Drawn(Struct, frozen=True, array_like=True):
    """A card, and what was read from it: a number, a `Mark` ("" for no word), a result or hit letters."""

    card: int
    face: Face
    value: int | str
    # The n of R(n).
    out_of: int = 0

    @property
    def label(self) -> Phrase:
        text = str(self.value)
        match self.face:
            case Face.WORD | Face.ICON:
                return Mark(text).label if text else phrase("No word")
            case Face.HIGHER_HQ:
                return self.face.label if self.value else phrase("No higher-HQ icon")
            case Face.COMBAT:
                return CombatResult(text).label
            case Face.HIT_EFFECT:
                return phrase("{effects}", effects=tuple(HitEffect(letter).label for letter in text))
            case Face.RANDOM:
                return phrase("{number} of {size}", number=self.value, size=self.out_of)
        return phrase("{face}: {number}", face=self.face.label, number=self.value)


_COMMANDS_UNDER_FIRE = {Vof.PINNED: 0, Vof.NEAR_MISS: 0, Vof.SMALL_ARMS: -1, Vof.AUTOMATIC: -2}
_UNDER_WORSE_FIRE = -3
_SAVE_LIMITS = {Experience.GREEN: (3, 2), Experience.LINE: (6, 4), Experience.VETERAN: (9, 6)}


def command_modifiers(
    experience: Experience,
    *,
    pinned: bool = False,
    in_cover: bool = False,
    no_contact: bool = False,
    fire: Iterable[Vof] = (),
) -> tuple[Term, ...]:
    """F-CMD-2."""
    worst = min((_COMMANDS_UNDER_FIRE.get(vof, _UNDER_WORSE_FIRE) for vof in fire), default=0)
    return terms(
        (Source.EXPERIENCE, experience.bonus),
        (Source.PINNED, -pinned),
        (Source.COVER, int(in_cover)),
        (Source.NO_CONTACT, int(no_contact)),
        (Source.UNDER_FIRE, worst),
    )


def commands(card: ActionCard, modifiers: Iterable[Term], *, activated: bool) -> int:
    """At least 1 when activated, and at least 0 on initiative (F-CMD-2)."""
    return max(int(activated), (card.activated if activated else card.initiative) + total(modifiers))


def general_initiative(card: ActionCard, *, patrol: bool) -> int:
    """F-3.3.2d."""
    return card.initiative // 2 if patrol else card.initiative


def spend_limit(*, limited_visibility: bool) -> int:
    """F-CMD-3."""
    return 4 if limited_visibility else 6


def save_limit(experience: Experience, *, limited_visibility: bool) -> int:
    """F-CMD-3."""
    return _SAVE_LIMITS[experience][limited_visibility]


def shows(card: ActionCard, wanted: Mark) -> bool:
    """Asking for Burst takes any burst (F-DECK-4)."""
    if wanted is Mark.BURST:
        return card.icon in (Mark.BURST, Mark.TRIPLE_BURST, Mark.SHORT)
    return wanted in (card.word, card.icon)


def successes(cards: Iterable[ActionCard], wanted: Mark) -> int:
    """One is a success (F-GEN-3). Two are a critical, where the attempt has those."""
    return sum(shows(card, wanted) for card in cards)


def read_attempt(cards: Iterable[ActionCard], wanted: Mark) -> tuple[Drawn, ...]:
    if wanted in WORDS:
        return tuple(Drawn(card.number, Face.WORD, str(card.word or "")) for card in cards)
    return tuple(Drawn(card.number, Face.ICON, str(card.icon)) for card in cards)


@cache
def success_chance(wanted: Mark, cards: int, spoiler: Mark | None = None) -> float:
    """From a whole deck, since what is left in the pile would tell of hidden draws.

    A `spoiler` (Jam, Short) ruins the attempt whatever else is drawn.
    """
    harmless = [card for card in ACTION_CARDS.values() if card.icon is not spoiler]
    blanks = len(harmless) - successes(harmless, wanted)
    return (comb(len(harmless), cards) - comb(blanks, cards)) / comb(len(ACTION_CARDS), cards)


def random_number(card: ActionCard, size: int) -> int:
    """R(size), for a size from 2 to 12 (F-DECK-7)."""
    return (card.random_rank - 1) * size // len(ACTION_CARDS) + 1


def weighted(entries: Sequence[tuple[T, int]], number: int) -> T:
    """The entry that a random number selects, counting weights from the left (F-AI-1)."""
    return [entry for entry, weight in entries for _ in range(weight)][number - 1]


_CONTACT_CARDS = {Letter.A: (0, 7, 5, 3), Letter.B: (0, 5, 3, 2), Letter.C: (4, 3, 2, 1)}


def contact_cards(letter: Letter, activity: Activity) -> int:
    """The cards to draw for the word Contact. 0 is automatic contact (F-PC-3)."""
    return _CONTACT_CARDS[letter][list(Activity).index(activity)]


def is_contact(cards: Sequence[ActionCard]) -> bool:
    """Of the cards that `contact_cards` asked for."""
    return not cards or successes(cards, Mark.CONTACT) > 0


# By NCM, from -4 to +6 (F-DECK-5).
_HITS = (40, 35, 30, 25, 20, 15, 10, 5, 3, 2, 1)
_PINS = (9, 13, 17, 20, 20, 20, 20, 20, 17, 13, 10)


def clamped(ncm: int) -> int:
    return max(WORST_NCM, min(BEST_NCM, ncm))


def combat_result(card: ActionCard, ncm: int) -> CombatResult:
    column = clamped(ncm) - WORST_NCM
    if card.combat_rank <= _HITS[column]:
        return CombatResult.HIT
    return CombatResult.PIN if card.combat_rank <= _HITS[column] + _PINS[column] else CombatResult.MISS


def hit_effects(card: ActionCard, experience: Experience) -> tuple[HitEffect, ...]:
    """F-DECK-6. A one-step unit takes only the first."""
    letters = {Experience.VETERAN: card.veteran, Experience.LINE: card.line, Experience.GREEN: card.green}
    return tuple(HitEffect(letter) for letter in letters[experience])


class VehicleResult(Named):
    BURNS = "burns", phrase("Burns")
    KNOCKED_OUT = "knocked_out", phrase("Knocked out")
    WITHDRAWS = "withdraws", phrase("Withdraws")
    PINNED = "pinned", phrase("Pinned")
    MISSED = "missed", phrase("Missed")


_VEHICLE_RESULTS = (
    (-1, VehicleResult.BURNS),
    (1, VehicleResult.KNOCKED_OUT),
    (3, VehicleResult.WITHDRAWS),
    (5, VehicleResult.PINNED),
)
QUICK_SHOT_TOTALS = (-4, -2, 0, 2, 4)


def vehicle_result(shot_total: int) -> VehicleResult:
    """F-VEH-5."""
    return next((result for most, result in _VEHICLE_RESULTS if shot_total <= most), VehicleResult.MISSED)
