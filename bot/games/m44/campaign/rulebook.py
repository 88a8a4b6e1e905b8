"""The campaign rules in a few sentences each, for `/rules`."""

from bot.games.m44.wording.basics import Basic
from core.engine.phrase import phrase

# fmt: off
CAMPAIGN_RULES = (
    Basic(phrase("Campaigns"), "C-GEN-1", phrase(
        "A campaign is a chain of battles, in which the winner of each decides the next. Each is set up "
        "afresh, with any effects of the campaign. Victory events and reserves come before the cards are "
        "dealt. Open one with /campaign.")),
    Basic(phrase("Victory events"), "C-EVT-1", phrase(
        "Before every battle but the first, each side rolls 2 dice, and 1 more for each battle it has "
        "won. The enemy picks a unit to lose a figure for each infantry or armor face, and one to retreat "
        "for each flag. A star costs him a card, which comes back later. For a grenade, the roller picks "
        "a unit at full strength. No event takes a last figure."), ("events",)),
    Basic(phrase("Reserves"), "C-RES-1", phrase(
        "Before every battle each side rolls 2 dice. An infantry or armor face offers that unit for one "
        "reserve token, and a grenade either of them or artillery. A flag gives sandbags. With a star, "
        "the one offer is an elite unit, or with a flag or second star a free bonus: an advance, wire, or "
        "the air power token. The tokens must last for the whole campaign."), ("tokens", "air power token")),
    Basic(phrase("Staging area"), "C-STG-1", phrase(
        "A reserve goes on your baseline, or waits off the board, where it cannot be attacked. It enters "
        "for one order, by a baseline hex that the card covers, and may move on and battle. The winner of "
        "the battle gets a token back for each bought unit that never entered.")),
    Basic(phrase("Campaign points"), "C-SCO-5", phrase(
        "Each side adds up its medals from all battles, won or lost. Those that were not for destroying "
        "units also count on its objective track, which adds or takes points. The side with more points "
        "wins. As a rule, a lead of 4 is a major victory and one of 8 is decisive.")),
)
# fmt: on
