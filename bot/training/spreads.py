"""The weights that are fitted, each with how far a trial moves it.

A spread changes the worth of a typical choice by about a fiftieth of a medal: enough to show in the results
of many games, and little enough that a trial with all of them at once still plays sensibly.
"""

from core.m44.cards import Card

# fmt: off
SPREADS: dict[str, float] = {
    "infantry_guns": 0.15, "armor_guns": 0.2, "artillery_guns": 0.3, "own_guns": 0.2,
    "last_figure": 0.08, "own_last_figure": 0.1, "closing": 0.15, "deepening": 0.2,
    "last_medal": 0.5, "last_stand": 0.5, "lead": 0.15, "spare_figure": 0.04,
    "objective": 0.2, "denial": 0.06, "timing": 0.1, "prize_pull": 0.3,
    "drive": 0.007, "armor_drive": 0.4, "artillery_drive": 0.8, "weariness": 0.6, "patience": 1.0,
    "overrun": 0.6, "vacated": 0.9, "dislodged": 0.06, "silenced": 0.5, "driven_back": 0.3, "scattered": 0.12,
    "caution": 0.11, "one_front": 0.2, "odds": 0.3, "same_section": 0.15,
    "converging": 0.13, "one_die": 0.3, "two_dice": 0.3,
    "standing_shot": 0.06, "armor_standing_shot": 0.08, "moving_shot": 0.07, "armor_moving_shot": 0.09,
    "cover": 0.02, "seam": 0.025, "row": 0.009, "hunted": 0.02, "crowded": 0.035, "two_figures": 0.2,
    "backed_shot": 0.4, "backed_hex": 0.025, "backed_risk": 0.12, "backed_advance": 0.06,
    "tactic_backing": 0.3, "next_card": 0.07, "card_after_next": 0.08, "card_shots": 0.12,
    "order": 0.02, "order_at_the_front": 0.02, "scouting": 0.05, "thrift": 0.25,
    "risk": 0.08, "risk_of_death": 0.16, "armor_risk": 0.12, "supported_risk": 0.1, "hemmed_risk": 0.25,
    "standing_fire": 0.012, "fire_from_cover": 0.012, "infantry_contact": 0.045, "armor_contact": 0.05,
    "next_to_artillery": 0.08, "blocks_retreat": 0.07, "company": 0.03, "local_odds": 0.04,
    "near_weak_enemy": 0.02, "front_cover": 0.04, "armor_cover": 0.035, "sandbags": 0.06, "wire": 0.06,
    "hill": 0.035, "baseline": 0.04, "off_center": 0.1,
    "infantry_within_2": 0.03, "infantry_within_4": 0.03, "armor_within_3": 0.045, "armor_within_5": 0.04,
    "artillery_within_4": 0.06,
    Card.DIRECT_FROM_HQ: 0.12, Card.MOVE_OUT: 0.12, Card.ARMOR_ASSAULT: 0.12, Card.INFANTRY_ASSAULT: 0.12,
    Card.FINEST_HOUR: 0.15, Card.BARRAGE: 0.15, Card.AIR_POWER: 0.15, Card.COUNTER_ATTACK: 0.12,
}
# fmt: on

# Beyond these a weight has no meaning, or would let two experts wait for ever.
BOUNDS = {
    "caution": (0.1, 2.0),
    "converging": (0.0, 1.0),
    "drive": (0.005, 0.1),
    "objective": (0.1, 2.0),
    "patience": (2.0, 8.0),
    "scattered": (0.0, 0.5),
    "timing": (0.0, 0.99),
}
