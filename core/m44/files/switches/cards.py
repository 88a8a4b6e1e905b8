"""Switches that take cards out of the deck, bar them to a side, or make them act as others."""

from collections.abc import Iterator
from functools import partial

from core.engine.phrase import Phrase, phrase
from core.m44.cards import CARDS, Card
from core.m44.files.changes import with_more
from core.m44.files.switches.labels import with_side
from core.m44.files.switches.switch import SIDE, SIDE_OR_BOTH, Choice, Keyed, for_topic, side_named
from core.m44.files.words import CARD_FAMILIES
from core.m44.scenario import Scenario
from core.m44.sides import SIDES, Side
from core.m44.special_rules import BarredCards, CardSwap
from core.m44.topics import Topic

# By their short word in a key.
NAMED_CARDS: dict[str, tuple[Card, ...]] = {
    "air": (Card.AIR_POWER,),
    "barrage": (Card.BARRAGE,),
    "bombard": (Card.ARTILLERY_BOMBARD,),
    "tanks": (Card.ARMOR_ASSAULT,),
    "foot": (Card.INFANTRY_ASSAULT,),
    "hour": (Card.FINEST_HOUR,),
    "behind": (Card.BEHIND_ENEMY_LINES,),
    "medics": (Card.MEDICS,),
    "dig": (Card.DIG_IN,),
    "hq": (Card.DIRECT_FROM_HQ,),
    "ambush": (Card.AMBUSH,),
    "counter": (Card.COUNTER_ATTACK,),
    "recon": CARD_FAMILIES["recon"],
}
_CARD = f"({'|'.join(NAMED_CARDS)})"


def _name(word: str) -> Phrase:
    return phrase("any one-unit Recon") if word == "recon" else CARDS[NAMED_CARDS[word][0]].name


def _removal(scenario: Scenario, key: str, card: str) -> Choice:
    return Choice(key, _name(card), partial(with_more, removed_cards=NAMED_CARDS[card]), slot=key)


def _bar(scenario: Scenario, key: str, side: str, card: str) -> Choice:
    change = partial(with_more, barred_cards=[BarredCards(Side(side), NAMED_CARDS[card])])
    return Choice(key, with_side(Side(side), _name(card)), change, slot=key)


def _swap(
    scenario: Scenario, key: str, side: str, card: str, use: str, optional: str | None
) -> Choice | None:
    if card in (use, "ambush") or use in ("ambush", "counter", "recon") or (optional and card == "hour"):
        return None
    swap = CardSwap(NAMED_CARDS[card], NAMED_CARDS[use][0], side_named(side), bool(optional))
    if optional:
        label = phrase("{card} may be played as {use}", card=_name(card), use=_name(use))
    else:
        label = phrase("{card} is played as {use}", card=_name(card), use=_name(use))
    change = partial(with_more, card_swaps=[swap])
    return Choice(key, with_side(swap.side, label), change, slot=f"{side}.{card}")


def _usual_swaps(scenario: Scenario) -> Iterator[str]:
    for side in ("both", *SIDES):
        yield from (f"{side}.{swap}" for swap in ("air.bombard", "air.barrage", "recon.barrage.m"))


SWITCHES = (
    for_topic("remove", Topic.REMOVED_CARDS, Keyed(_CARD, _removal, lambda scenario: NAMED_CARDS)),
    for_topic(
        "bar",
        Topic.BARRED_CARDS,
        Keyed(
            rf"{SIDE}\.{_CARD}", _bar, lambda _: (f"{side}.{card}" for card in NAMED_CARDS for side in SIDES)
        ),
    ),
    for_topic(
        "swap", Topic.CARD_SWAPS, Keyed(rf"{SIDE_OR_BOTH}\.{_CARD}\.{_CARD}(\.m)?", _swap, _usual_swaps)
    ),
)
