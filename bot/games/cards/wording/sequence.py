"""What to do in each section of a Fields of Fire turn, for people who play on a real table."""

from core.engine.phrase import Phrase, phrase
from core.fof.charts.phases import Section

_ENEMY_EVENT = phrase(
    "Skip this on turn 1. Draw a card. If it has the higher-HQ icon, draw a number from 1 to 10 and"
    " apply that enemy event of your mission."
)
_NO_REDRAW = phrase("An event that cannot happen is not drawn again.")
_CEASE_FIRE = phrase("Enemy units stop firing at cards with no US unit.")
_CHECKS = phrase(
    "Take the cards with enemy units in random order. On each, check pinned units and limited "
    "action teams first, then good-order units, then leaders. A unit's state selects its hierarchy "
    "and row. Finish its action before you check the next."
)
_ONCE = phrase("No unit acts twice. One that this turn's event placed, moved or rallied skips its check.")
_CHAIN = phrase(
    "A unit takes orders only from an HQ above it in the chain of command, and only while they are "
    "in communication. An HQ may always order itself."
)
_AT_ONCE = phrase(
    "Pay for each order and resolve it at once. One HQ ends its impulse before the next draws. A "
    "vehicle that is activated gets an Activated marker, and acts in 3.6."
)
_SPEND = phrase(
    "Add the new commands to the saved ones, and spend at most 6 (4 in limited visibility). Save up"
    " to 3 if Green, 6 if Line or 9 if Veteran (2, 4 or 6 in limited visibility). The rest is lost."
)
_IMPULSE = (_SPEND, _CHAIN, _AT_ONCE)

INSTRUCTIONS: dict[Section, tuple[Phrase, ...]] = {
    Section.FRIENDLY_EVENT: (
        phrase(
            "Skip this on turn 1. Draw a card. If it has the higher-HQ icon, draw a number from 1 to 10 and"
            " apply that friendly event of your mission."
        ),
        _NO_REDRAW,
    ),
    Section.DEFENCE_ENEMY_EVENT: (
        _ENEMY_EVENT,
        _NO_REDRAW,
    ),
    Section.DEFENCE_ENEMY_ACTIVITY: (
        phrase("Place the potential contact markers that the mission gives for this turn."),
        _CEASE_FIRE,
        _CHECKS,
        _ONCE,
    ),
    Section.BATTALION_IMPULSE: (
        phrase(
            "Off the map, battalion activates the company HQ, with no cost and no draw. That fails if the "
            "company HQ is out of play, on its fire-team side or without a working battalion radio, or if "
            "an event has cut the link."
        ),
        phrase(
            "On the map, it gets 6 commands (4 in limited visibility) with no draw, for any units. "
            "Activating the company HQ costs one. It never saves any."
        ),
        _CHAIN,
        _AT_ONCE,
    ),
    Section.CO_ACTIVATED: (
        phrase(
            "If the company HQ was activated, draw a card and modify its activated number: at least 1. Only"
            " now can it activate platoon HQs and staff, for 1 command each."
        ),
        *_IMPULSE,
    ),
    Section.PLATOONS_ACTIVATED: (
        phrase(
            "Deliver runners. Then each activated platoon HQ and staff unit draws a card and modifies its "
            "activated number: at least 1. Choose who goes next before you see the card."
        ),
        phrase(
            "An HQ that was flipped to its fire-team side before its impulse loses the activation, and uses"
            " initiative."
        ),
        *_IMPULSE,
    ),
    Section.CO_INITIATIVE: (
        phrase(
            "If the company HQ was not activated, draw a card and modify its initiative number: at least 0."
            " It cannot activate anyone."
        ),
        *_IMPULSE,
    ),
    Section.PLATOON_INITIATIVE: (
        phrase(
            "Each platoon HQ that was not activated, in the order you choose, draws a card and modifies its"
            " initiative number: at least 0."
        ),
        *_IMPULSE,
    ),
    Section.STAFF_INITIATIVE: (
        phrase(
            "Each staff unit that was not activated, in the order you choose, gets exactly 1 command, with "
            "no draw and no modifier."
        ),
        *_IMPULSE,
    ),
    Section.GENERAL_INITIATIVE: (
        phrase("Draw an initiative number, with no modifiers; a combat patrol halves it, rounding down."),
        phrase(
            "Spend it on any US units, with no need for a chain of command or communication. What is not "
            "spent is lost."
        ),
    ),
    Section.ENEMY_EVENT: (
        _ENEMY_EVENT,
        phrase(
            "A Counterattack makes the enemy's tactic Assault, at once and for the next 3 turns. The "
            "mission's own tactic returns in the clean-up of the last. A second Counterattack starts the "
            "count again. The order of the phases does not change."
        ),
        _NO_REDRAW,
    ),
    Section.ENEMY_ACTIVITY: (
        _CEASE_FIRE,
        _CHECKS,
        _ONCE,
    ),
    Section.CAPTURE_AND_RETREAT: (
        phrase("Both sides are treated alike. Resolve all captures, then all retreats."),
        phrase(
            "Where one side has only Paralyzed and Litter Teams on a card, and the other has infantry with "
            "a VOF rating there, those teams are captured. Pinned and unspotted units count."
        ),
        phrase(
            "If the mission says that the captors take no prisoners, each captured step becomes a casualty "
            "on that card. Otherwise the captors give up one step as a guard, and guard and prisoners leave"
            " play."
        ),
        phrase(
            "Each Paralyzed Team under VOF that is neither pinned nor captured retreats one card, and is "
            "Exposed. Then Litter Teams do the same, and each takes along one casualty of its side, if "
            "there is one."
        ),
        phrase("Enemy casualties that are left behind are captured."),
    ),
    Section.VEHICLES: (
        phrase(
            "Skip this with no vehicle on the map. Each unit with an Activated marker may move or fire, not"
            " both. Then its marker flips to Moved/Fired."
        ),
        phrase(
            "The sides alternate, one unit at a time: the enemy first in a defence, otherwise the US. When "
            "one side runs out, the other finishes."
        ),
        phrase(
            "All combat against vehicles is resolved here as it happens, with its reaction shots and quick "
            "shots. Air support is a fire mission."
        ),
    ),
    Section.FIRE_MISSIONS: (
        phrase(
            "Remove every Incoming and Air Strike marker, with its smoke. Flip every Pending marker to its "
            "active side. Work out the activity level again."
        ),
    ),
    Section.POTENTIAL_CONTACTS: (
        phrase(
            "Reveal the markers on cards with US units or vehicles. Take them in the order A, B, C, at "
            "random within a letter."
        ),
        phrase(
            "Draw all the cards that the letter and the present activity level ask for. It is contact if "
            "any shows Contact, or if the table says Auto. The activity level is then at least Contact."
        ),
        phrase(
            "On contact, draw one enemy package and place it; if none can be placed, there is no contact. "
            "Place both sides' VOF and PDF markers, and work out the activity level before the next marker."
            " The new fire hits this turn."
        ),
        phrase("Remove the marker, contact or not, and write the result in the mission log."),
    ),
    Section.COMBAT_EFFECTS: (
        phrase("Unpin all infantry and vehicles on cards that are not under VOF."),
        phrase(
            "Flamethrowers take effect first, and each sniper picks his victim. Then work out the NCM of "
            "both sides' infantry under VOF, before any result is drawn: combat is simultaneous."
        ),
        phrase(
            "Draw a card for each unit, and read MISS, PIN or HIT at its NCM. After a HIT, draw a second "
            "card for the effect, by the unit's experience. Vehicles are not hit here, and new teams draw "
            "no card."
        ),
        phrase(
            "Spend ammunition and check phone lines. Adjust the VOF and PDF markers, and work out the "
            "activity level again."
        ),
    ),
    Section.CLEAN_UP: (
        phrase(
            "Remove these markers: Pyrotechnic, Illumination, Exposed, Moved/Fired, Concentrated Fire, "
            "Demolition Charge, Demolition Miss, Grenade and Grenade Miss."
        ),
        phrase(
            "Evacuate US casualties at the collection point or in the staging area. In a defence, remove "
            "unresolved potential contacts."
        ),
        phrase(
            "Remove unused Activated markers, sniper and flamethrower effects, indirect lay and the PDFs of"
            " one-step mortars. Reset triggered mines, end events that expire and clear HQ activations. "
            "Enemy fire at cards with no US unit stops."
        ),
        phrase("Pinned markers, cover, basic fire, mines, Incoming, Air Strikes and saved commands stay."),
        phrase("Check whether the mission is over. If not, advance the turn and set its visibility."),
    ),
}

TERRAIN_NOTES = (
    phrase(
        "A dark border blocks the line of sight through the card, and gives the higher cover and "
        "concealment value against fire that crosses it."
    ),
    phrase("A light border does not block it, and gives the lower value."),
    phrase("A vehicle must stop on a Slow card, and may not enter a No card. Neither mark affects infantry."),
)
