"""The general rules in a few sentences each, for `/rules`."""

from dataclasses import dataclass

from bot.narration.language import spellings
from core.engine.phrase import Phrase, phrase
from core.m44.scenario import Hold


@dataclass(frozen=True)
class Basic:
    name: Phrase
    rule: str
    text: Phrase
    aliases: tuple[str, ...] = ()


# fmt: off
STEPS = (
    Basic(phrase("The turn"), "M-TRN-1", phrase(
        "Play one card. Order the units that it allows. Move them, one at a time. Battle with them, one at a "
        "time. Then draw a new card. The first side to gain its medals wins."), ("turn", "sequence")),
    Basic(phrase("Playing a card"), "M-TRN-1", phrase(
        "You play exactly one card a turn, even if it can order nothing. A section card orders units on your "
        "left, in the center or on your right. A tactic card does something special."), ("play", "command")),
    Basic(phrase("Orders"), "M-TRN-2", phrase(
        "Only ordered units move or battle. Moving a unit orders it, and so does Stay. You may order fewer "
        "units than the card allows. All orders are fixed before the first roll.")),
    Basic(phrase("Movement"), "M-TRN-3", phrase(
        "Each ordered unit moves once, and all moves come before any battle. A unit never passes through "
        "another. Name where it should end: the referee picks the safest path that keeps its battle."),
        ("move", "moving")),
    Basic(phrase("Battle"), "M-TRN-4", phrase(
        "Each ordered unit battles once, against an enemy in range and in sight. With an enemy next to it, "
        "it must attack one that is adjacent. It rolls its dice for the range, less the target's cover."),
        ("combat", "fire")),
    Basic(phrase("Drawing a card"), "M-TRN-5", phrase(
        "At the end of your turn you discard the card played and draw another. After a Recon you draw two "
        "and keep one. An empty deck is made anew from the discards."), ("draw",)),
)

BASICS = (
    Basic(phrase("Dice"), "M-BAT-8", phrase(
        "A die shows infantry twice, and armor, grenade, star and flag once each. Infantry hits infantry and "
        "trucks, armor hits armor, and a grenade hits anything. A star misses. A flag forces a retreat. Each "
        "hit removes one figure, but a unit rolls all its dice until the last is gone."),
        ("hits", "grenade", "star")),
    Basic(phrase("Cover"), "M-BAT-6", phrase(
        "The target's hex takes dice away from the attacker. Within one hex only the largest reduction "
        "counts. Artillery ignores cover. An attack with no dice left is not allowed.")),
    Basic(phrase("Line of sight"), "M-LOS-2", phrase(
        "A unit, forest, town, hedgerow, bunker or hill between two hexes blocks the line between their "
        "centers. Along the edge of hexes it is blocked only if both sides are. /los checks any two hexes."),
        ("los", "sight")),
    Basic(phrase("Sections"), "M-BRD-7", phrase(
        "Two lines divide the board into left, center and right. Each player names them from his own edge, "
        "so the left of the side at the top is on the right of the picture. A hex on a line is in both."),
        ("flank",)),
    Basic(phrase("Hex names"), "M-BRD-5", phrase(
        "A hex has a letter, counted from the left of its row, and its row's number, counted from the "
        "bottom. The names are the same for both players.")),
    Basic(phrase("Reading the map"), "M-BRD-10", phrase(
        "Allied counters are round and dark, Axis ones square and pale. The tab names the hex, and the disc "
        "counts the figures: it is red once some are lost. A gold rim is an order, » a move made, and ✓ a "
        "unit that is done. Solid arrows are moves, red dashes fire, and yellow dashes retreats. −1 and +1 "
        "are figures lost and regained. A shield ignores a flag, and a cap is a leader."),
        ("map", "legend", "symbols", "counters")),
    Basic(phrase("Retreat"), "M-RET-1", phrase(
        "Each flag pushes a unit one hex toward its own edge. Each hex that it cannot take costs a figure. "
        "Sandbags, bunkers and some other hexes let it ignore one flag."), ("flag",)),
    Basic(phrase("Taking ground"), "M-TG-1", phrase(
        "Infantry or armor that destroys or drives off an adjacent enemy may move into its hex at once."),
        ("advance", "take ground")),
    Basic(phrase("Overrun"), "M-TG-5", phrase(
        "Armor that takes ground may battle once more from its new hex, unless that hex forbids it. It may "
        "then take ground again, but never battles a third time.")),
    Basic(phrase("Resupply"), "T-RES-1", phrase(
        "In the battle step, ordered trucks may give their figures, one for one, to weakened units next to "
        "them, up to those units' starting strength. Both may move first. A unit that is resupplied does not "
        "battle in that turn. Units of a single figure, trains and landing craft are never resupplied."),
        tuple(spellings(phrase("weakened")))),
    Basic(phrase("Medals"), "M-MED-1", phrase(
        "Each enemy unit destroyed is a medal, and so are some objectives on the map. A side wins the "
        "instant it has the medals that the scenario asks for."), ("victory", "winning")),
    Basic(phrase("Pace"), "M-CARD-21", phrase(
        "At the quick pace, standing orders decide your retreats and your Ambush, so nobody waits for you: "
        "set them with /standing. At the strict pace you make every choice, and are asked at each close "
        "assault whether or not you hold Ambush."), ("quick", "strict")),
    Basic(phrase("What is not covered"), "X-GEN-2", phrase(
        "Flight rules, combat cards and campaigns are not covered. A piece of a scenario that the referee "
        "does not know is named in the briefing, and left out. A rule that is only prose is not enforced "
        "until /special switches it on."), ("not enforced", "unsupported")),
)

MARKERS = (
    Basic(phrase("Truck tally"), "T-MED-3", phrase(
        "A destroyed truck unit is no medal. Each truck figure destroyed goes on the enemy's tally, and "
        "every third is a medal. Figures spent on resupply never count."), ("tally",)),
    Basic(phrase("Objective"), "M-MED-4", phrase(
        "A medal on the map, won by standing on its hex. Most are lost again when the unit leaves. The "
        "briefing says how each is held."), ("medal marker",)),
    Basic(phrase("Cross-hair"), "X-UNI-14", phrase(
        "Big guns that have hit a unit roll 1 more die at it, until either of them moves.")),
    Basic(phrase("Battle star"), "X-GEN-1", phrase(
        "It marks a hex that the scenario's text speaks of. The referee gives it no effect.")),
)
# fmt: on

HOLDS = {
    Hold.TEMPORARY: phrase("while held"),
    Hold.PERMANENT: phrase("for good, once taken"),
    Hold.MAJORITY: phrase("while holding more of them than the enemy"),
    Hold.LAST_TO_OCCUPY: phrase("until the enemy takes it"),
    Hold.SOLE_CONTROL: phrase("while held with no enemy on any of them"),
}
