"""The weights that are fitted, each with how far a trial moves it.

Each spread alone costs a player roughly a fortieth of a medal a game. Smaller ones are lost in the luck of
thousands of games, and with larger ones a trial of all at once would no longer play sensibly.
"""

# fmt: off
SPREADS = {
    "infantry_guns": 0.35, "armor_guns": 0.5, "own_guns": 0.45, "last_figure": 0.15, "own_last_figure": 0.18,
    "closing": 0.3, "deepening": 0.35, "lead": 0.4, "objective": 0.28, "denial": 0.12,
    "drive": 0.015, "armor_drive": 1.0, "weariness": 1.3, "patience": 1.8,
    "overrun": 1.0, "dislodged": 0.15, "silenced": 1.3, "driven_back": 0.6,
    "caution": 0.24, "one_front": 0.45, "odds": 0.7, "same_section": 0.35,
    "converging": 0.2, "one_die": 0.35, "two_dice": 0.6,
    "standing_shot": 0.18, "moving_shot": 0.18, "armor_moving_shot": 0.22,
    "cover": 0.04, "seam": 0.06, "row": 0.022, "hunted": 0.035, "crowded": 0.07,
    "backed_shot": 0.9, "backed_hex": 0.06, "backed_risk": 0.15, "backed_advance": 0.11,
    "next_card": 0.15, "card_after_next": 0.16, "card_shots": 0.3,
    "order": 0.05, "order_at_the_front": 0.05, "thrift": 0.6,
    "risk": 0.14, "risk_of_death": 0.26, "armor_risk": 0.22, "supported_risk": 0.12, "hemmed_risk": 0.45,
    "standing_fire": 0.024, "fire_from_cover": 0.03, "infantry_contact": 0.12, "armor_contact": 0.13,
    "company": 0.06, "local_odds": 0.055, "near_weak_enemy": 0.06, "front_cover": 0.08, "armor_cover": 0.09,
    "sandbags": 0.12, "hill": 0.07, "baseline": 0.06, "off_center": 0.16,
    "infantry_within_2": 0.08, "infantry_within_4": 0.07, "armor_within_3": 0.13, "armor_within_5": 0.12,
    "artillery_within_4": 0.14,
}

# Weights that serve one purpose.
GROUPS = (
    # What units are worth
    ("infantry_guns", "armor_guns", "own_guns", "last_figure", "own_last_figure", "closing", "deepening",
     "lead"),
    # Goals
    ("objective", "denial", "drive", "armor_drive", "weariness", "patience"),
    # What else a shot gains
    ("overrun", "dislodged", "silenced", "driven_back"),
    # The reply
    ("caution", "one_front", "odds", "same_section", "converging", "one_die", "two_dice", "hunted",
     "crowded", "risk", "risk_of_death", "armor_risk", "supported_risk", "hemmed_risk", "standing_fire",
     "fire_from_cover"),
    # Ground
    ("cover", "seam", "row", "front_cover", "armor_cover", "sandbags", "hill", "baseline", "off_center"),
    # Closing in
    ("standing_shot", "moving_shot", "armor_moving_shot", "infantry_contact", "armor_contact", "company",
     "local_odds", "near_weak_enemy", "infantry_within_2", "infantry_within_4", "armor_within_3",
     "armor_within_5", "artillery_within_4"),
    # The hand
    ("backed_shot", "backed_hex", "backed_risk", "backed_advance", "next_card", "card_after_next",
     "card_shots", "order", "order_at_the_front", "thrift"),
)
# fmt: on

# Beyond these a weight has no meaning, or would let two experts wait for ever.
BOUNDS = {
    "caution": (0.1, 2.0),
    "converging": (0.0, 1.0),
    "drive": (0.005, 0.1),
    "objective": (0.1, 2.0),
    "patience": (2.0, 8.0),
}
