"""The command cards as rows of data."""

from dataclasses import dataclass
from enum import StrEnum

from core.engine.phrase import Phrase, counted, phrase
from core.m44.sides import Flank
from core.m44.unit_kinds import Arm

# As a number of units: every one that qualifies.
ALL = 999


class Card(StrEnum):
    RECON_LEFT = "recon-left"
    RECON_CENTER = "recon-center"
    RECON_RIGHT = "recon-right"
    PROBE_LEFT = "probe-left"
    PROBE_CENTER = "probe-center"
    PROBE_RIGHT = "probe-right"
    ATTACK_LEFT = "attack-left"
    ATTACK_CENTER = "attack-center"
    ATTACK_RIGHT = "attack-right"
    ASSAULT_LEFT = "assault-left"
    ASSAULT_CENTER = "assault-center"
    ASSAULT_RIGHT = "assault-right"
    RECON_IN_FORCE = "recon-in-force"
    PINCER_MOVE = "pincer-move"
    GENERAL_ADVANCE = "general-advance"
    DIRECT_FROM_HQ = "direct-from-hq"
    MOVE_OUT = "move-out"
    ARMOR_ASSAULT = "armor-assault"
    INFANTRY_ASSAULT = "infantry-assault"
    ARTILLERY_BOMBARD = "artillery-bombard"
    CLOSE_ASSAULT = "close-assault"
    FIREFIGHT = "firefight"
    DIG_IN = "dig-in"
    BEHIND_ENEMY_LINES = "behind-enemy-lines"
    MEDICS = "medics-and-mechanics"
    FINEST_HOUR = "their-finest-hour"
    BARRAGE = "barrage"
    AIR_POWER = "air-power"
    AMBUSH = "ambush"
    COUNTER_ATTACK = "counter-attack"


@dataclass(frozen=True, slots=True, eq=False)
class CardKind:
    name: Phrase
    rule: str
    summary: Phrase
    # In the base and Overlord decks, and in the Breakthrough deck.
    copies: int
    breakthrough_copies: int
    # How many units it orders: in each of `flanks` for a section card, else anywhere.
    orders: int = 0
    flanks: tuple[Flank, ...] = ()
    # The classes that it orders; empty is any.
    arms: tuple[Arm, ...] = ()
    # With no unit of those classes, it orders any 1 unit (M-DECK-3).
    fallback: bool = False
    # Draw 2 and keep 1.
    recon: bool = False
    # In Breakthrough: the extra units that may only move, and what else differs.
    on_the_move: int = 0
    breakthrough_note: Phrase | None = None
    overlord_note: Phrase | None = None

    @property
    def tactic(self) -> bool:
        return not self.flanks


def _section(
    name: Phrase, rule: str, summary: Phrase, flank: Flank, orders: int, copies: tuple[int, int]
) -> CardKind:
    on_the_move = {1: 2, 2: 2, 3: 1}.get(orders, 0)
    note = counted(
        "{n} more unit anywhere may move, but not battle.",
        "{n} more units anywhere may move, but not battle.",
        on_the_move,
    )
    return CardKind(
        name,
        rule,
        summary,
        *copies,
        orders=orders,
        flanks=(flank,),
        recon=orders == 1,
        on_the_move=on_the_move,
        breakthrough_note=note if on_the_move else None,
    )


_L, _C, _R = Flank
_INFANTRY = (Arm.INFANTRY,)

# fmt: off
CARDS: dict[Card, CardKind] = {
    Card.RECON_LEFT: _section(
        phrase("Recon Left"), "M-CARD-1", phrase("Order 1 unit on your left, then draw 2 cards and keep 1."),
        _L, 1, (2, 2)),
    Card.RECON_CENTER: _section(
        phrase("Recon Center"), "M-CARD-1",
        phrase("Order 1 unit in the center, then draw 2 cards and keep 1."), _C, 1, (2, 2)),
    Card.RECON_RIGHT: _section(
        phrase("Recon Right"), "M-CARD-1",
        phrase("Order 1 unit on your right, then draw 2 cards and keep 1."), _R, 1, (2, 2)),
    Card.PROBE_LEFT: _section(
        phrase("Probe Left"), "M-CARD-2", phrase("Order 2 units on your left."), _L, 2, (4, 5)),
    Card.PROBE_CENTER: _section(
        phrase("Probe Center"), "M-CARD-2", phrase("Order 2 units in the center."), _C, 2, (5, 6)),
    Card.PROBE_RIGHT: _section(
        phrase("Probe Right"), "M-CARD-2", phrase("Order 2 units on your right."), _R, 2, (4, 5)),
    Card.ATTACK_LEFT: _section(
        phrase("Attack Left"), "M-CARD-3", phrase("Order 3 units on your left."), _L, 3, (3, 4)),
    Card.ATTACK_CENTER: _section(
        phrase("Attack Center"), "M-CARD-3", phrase("Order 3 units in the center."), _C, 3, (4, 5)),
    Card.ATTACK_RIGHT: _section(
        phrase("Attack Right"), "M-CARD-3", phrase("Order 3 units on your right."), _R, 3, (3, 4)),
    Card.ASSAULT_LEFT: _section(
        phrase("Assault Left"), "M-CARD-4", phrase("Order all units on your left."), _L, ALL, (2, 3)),
    Card.ASSAULT_CENTER: _section(
        phrase("Assault Center"), "M-CARD-4", phrase("Order all units in the center."), _C, ALL, (2, 3)),
    Card.ASSAULT_RIGHT: _section(
        phrase("Assault Right"), "M-CARD-4", phrase("Order all units on your right."), _R, ALL, (2, 3)),
    Card.RECON_IN_FORCE: CardKind(
        phrase("Recon in Force"), "M-CARD-5", phrase("Order 1 unit in each section."),
        3, 4, orders=1, flanks=(_L, _C, _R),
        overlord_note=phrase("One general orders 1 unit in each of his two sections.")),
    Card.PINCER_MOVE: CardKind(
        phrase("Pincer Move"), "M-CARD-6", phrase("Order 2 units on your left and 2 on your right."),
        1, 2, orders=2, flanks=(_L, _R),
        overlord_note=phrase("The left or right general orders 2 units in one of his sections.")),
    Card.GENERAL_ADVANCE: CardKind(
        phrase("General Advance"), "M-CARD-7", phrase("Order 2 units in each section."),
        1, 2, orders=2, flanks=(_L, _C, _R),
        overlord_note=phrase("One general orders 2 units in each of his two sections.")),
    Card.DIRECT_FROM_HQ: CardKind(
        phrase("Direct from HQ"), "M-CARD-8", phrase("Order any 4 units."), 2, 3, orders=4),
    Card.MOVE_OUT: CardKind(
        phrase("Move Out!"), "M-CARD-9", phrase("Order 4 infantry units."),
        2, 3, orders=4, arms=_INFANTRY, fallback=True),
    Card.ARMOR_ASSAULT: CardKind(
        phrase("Armor Assault"), "M-CARD-10",
        phrase("Order 4 armor units, with 1 more die in close assault."),
        2, 3, orders=4, arms=(Arm.ARMOR,), fallback=True),
    Card.INFANTRY_ASSAULT: CardKind(
        phrase("Infantry Assault"), "M-CARD-11",
        phrase("Order all infantry in one section to move 2 and battle, or move 3."),
        2, 2, orders=ALL, arms=_INFANTRY, fallback=True),
    Card.ARTILLERY_BOMBARD: CardKind(
        phrase("Artillery Bombard"), "M-CARD-12", phrase("Order all artillery to move 3 or battle twice."),
        1, 2, orders=ALL, arms=(Arm.ARTILLERY,), fallback=True),
    Card.CLOSE_ASSAULT: CardKind(
        phrase("Close Assault"), "M-CARD-13",
        phrase("All infantry and armor next to an enemy battle with 1 more die, without moving."),
        1, 1, orders=ALL, arms=(Arm.INFANTRY, Arm.ARMOR)),
    Card.FIREFIGHT: CardKind(
        phrase("Firefight"), "M-CARD-14",
        phrase("4 units that are not next to an enemy fire with 1 more die, without moving."),
        1, 2, orders=4),
    Card.DIG_IN: CardKind(
        phrase("Dig In"), "M-CARD-15", phrase("4 infantry units get sandbags, and neither move nor battle."),
        1, 1, orders=4, arms=_INFANTRY, fallback=True,
        breakthrough_note=phrase("Artillery may dig in too.")),
    Card.BEHIND_ENEMY_LINES: CardKind(
        phrase("Behind Enemy Lines"), "M-CARD-16",
        phrase("1 infantry unit moves 3 without stopping, battles with 1 more die, and moves 3 again."),
        1, 1, orders=1, arms=_INFANTRY, fallback=True),
    Card.MEDICS: CardKind(
        phrase("Medics & Mechanics"), "M-CARD-17",
        phrase("Roll a die per card in hand to restore one unit, which is ordered if it regains a figure."),
        1, 1, orders=1,
        breakthrough_note=phrase("Roll 4 dice and share them out among your weakened units."),
        overlord_note=phrase("The general always rolls 4 dice.")),
    Card.FINEST_HOUR: CardKind(
        phrase("Their Finest Hour"), "M-CARD-18",
        phrase("Roll a die per card in hand to order the units shown, which battle with 1 more die."), 1, 2,
        overlord_note=phrase("It is the turn's only card, and each general rolls 4 dice.")),
    Card.BARRAGE: CardKind(
        phrase("Barrage"), "M-CARD-19", phrase("Roll 4 dice at any enemy unit, which cannot ignore flags."),
        1, 1, breakthrough_note=phrase("Stars hit too.")),
    Card.AIR_POWER: CardKind(
        phrase("Air Power"), "M-CARD-20",
        phrase("Strike up to 4 adjacent enemy units with 2 dice each (Axis: 1), hitting on stars too."), 1, 1,
        breakthrough_note=phrase("Either side rolls 2 dice.")),
    Card.AMBUSH: CardKind(
        phrase("Ambush"), "M-CARD-21", phrase("Your unit battles first when the enemy close assaults it."),
        1, 2),
    Card.COUNTER_ATTACK: CardKind(
        phrase("Counter-Attack"), "M-CARD-22",
        phrase("Repeat the enemy's last card, on the same part of the board."), 2, 3,
        overlord_note=phrase("It repeats a card of the general or commander opposite.")),
}
# fmt: on


def full_deck(*, breakthrough: bool = False, air_power: bool = True) -> list[Card]:
    """M-DECK-1, X-BRK-2, X-OVL-5. Artillery Bombard may take the place of Air Power (X-BLITZ-3)."""
    return sorted(
        card if air_power or card is not Card.AIR_POWER else Card.ARTILLERY_BOMBARD
        for card, kind in CARDS.items()
        for _ in range(kind.breakthrough_copies if breakthrough else kind.copies)
    )
