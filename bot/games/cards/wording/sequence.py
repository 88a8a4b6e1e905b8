"""What to do in each section of a Fields of Fire turn, for people who play on a real table."""

from core.engine.phrase import phrase
from core.fof.charts.phases import Section

_ENEMY_EVENT = phrase(
    "Skip this on turn 1. Draw a card. If it has the higher-HQ icon, draw a number from 1 to 10 and apply "
    "that enemy event of your mission."
)

INSTRUCTIONS = {
    Section.FRIENDLY_EVENT: phrase(
        "Skip this on turn 1. Draw a card. If it has the higher-HQ icon, draw a number from 1 to 10 and "
        "apply that friendly event of your mission."
    ),
    Section.DEFENCE_ENEMY_EVENT: _ENEMY_EVENT,
    Section.DEFENCE_ENEMY_ACTIVITY: phrase(
        "Place this turn's potential contact markers. Enemy units stop firing at cards with no US unit. Then "
        "check each enemy unit once, cards in random order: pinned units and teams first, leaders last."
    ),
    Section.BATTALION_IMPULSE: phrase(
        "Off the map, battalion activates the company HQ if they are in communication. On the map, it gets 6 "
        "commands (4 in limited visibility), and saves none."
    ),
    Section.CO_ACTIVATED: phrase(
        "If the company HQ was activated, draw its commands: at least 1. Only now can it activate platoon "
        "HQs and staff, for 1 command each. Spend or save the rest."
    ),
    Section.PLATOONS_ACTIVATED: phrase(
        "Deliver runners. Then each activated platoon HQ and staff unit, in the order you choose, draws its "
        "commands (at least 1) and spends or saves them."
    ),
    Section.CO_INITIATIVE: phrase(
        "If the company HQ was not activated, draw its initiative commands, and spend or save them. It "
        "cannot activate anyone."
    ),
    Section.PLATOON_INITIATIVE: phrase(
        "Each platoon HQ that was not activated draws its initiative commands, and spends or saves them."
    ),
    Section.STAFF_INITIATIVE: phrase(
        "Each staff unit that was not activated gets exactly 1 command, with no draw, to spend or save."
    ),
    Section.GENERAL_INITIATIVE: phrase(
        "Draw an initiative number, with no modifiers; a combat patrol halves it, rounding down. Spend it on "
        "any units, in communication or not. None can be saved."
    ),
    Section.ENEMY_EVENT: _ENEMY_EVENT,
    Section.ENEMY_ACTIVITY: phrase(
        "Enemy units stop firing at cards with no US unit. Then check each enemy unit once, cards in random "
        "order: pinned units and teams first, leaders last."
    ),
    Section.CAPTURE_AND_RETREAT: phrase(
        "Paralyzed and Litter Teams that are alone with armed enemy infantry are captured. Then those that "
        "are under fire and not pinned retreat one card, Exposed. A Litter Team takes a casualty along."
    ),
    Section.VEHICLES: phrase(
        "Each unit with an Activated marker moves or fires, and the marker flips to Moved/Fired. The sides "
        "alternate: the enemy first in a defence, otherwise the US."
    ),
    Section.FIRE_MISSIONS: phrase(
        "Remove Incoming and Air Strike markers, flip the Pending ones, and work out the activity level "
        "again."
    ),
    Section.POTENTIAL_CONTACTS: phrase(
        "Check each potential contact marker that shares a card with a US unit: A, then B, then C. On "
        "contact, place the enemy package and its fire, and update the activity level. Remove the marker "
        "either way."
    ),
    Section.COMBAT_EFFECTS: phrase(
        "Unpin units on cards that are not under fire. Work out the net combat modifier of all infantry "
        "under fire, then draw for each. Spend ammunition, check phone lines, and update the fire markers."
    ),
    Section.CLEAN_UP: phrase(
        "Remove pyrotechnic, illumination, Exposed, Moved/Fired, Concentrated Fire, demolition and grenade "
        "markers, and evacuate casualties. In a defence, remove unresolved potential contacts. Check whether "
        "the mission is over."
    ),
}
