"""The ideas and markers of the game, for `/rules`. Figures come from the referee's tables."""

from typing import NamedTuple

from bot.games.fof.wording.luck import hit_chance
from bot.games.fof.wording.names import signed
from bot.narration.numbers import percent
from core.engine.phrase import Phrase, phrase
from core.fof.charts import readings
from core.fof.charts.items import ASSETS_PER_STEP, FLAMETHROWER_ATTEMPTS, SCREENS, SIGNALS, Item
from core.fof.charts.terms import SNIPER_VICTIM, VOF_VALUES, Activity, Control, Experience, Letter, Vof


class Concept(NamedTuple):
    name: Phrase
    text: Phrase
    # Rule ids, and other words to type for it.
    aliases: tuple[str, ...] = ()


def _pair(name: Phrase | str, value: Phrase | str | int) -> Phrase:
    return phrase("{name}: {what}", name=name, what=value)


def contact_odds(letter: Letter) -> Phrase:
    draws = tuple(
        _pair(level.label, readings.contact_cards(letter, level) or phrase("automatic")) for level in Activity
    )
    return phrase(
        "It is checked in the combat phase once one of our units is on its card. Any card with the word "
        "Contact brings the enemy. Cards drawn, by activity level: {draws}.",
        draws=draws,
    )


BASICS = (
    Concept(
        phrase("How to play"),
        phrase(
            "Each turn your HQs draw commands, and you spend them on orders. Units fire by themselves at any "
            "enemy that has been spotted. Then the enemy acts, contact markers under your units are checked, "
            "and everyone under fire draws for a result. Keep HQs near their units, spot before you attack, "
            "and avoid moving in the open under fire."
        ),
        ("F-3.0",),
    ),
    Concept(
        phrase("Commands"),
        phrase(
            "An HQ draws one card, and adds its modifiers and what it has saved. It may spend {day} in an "
            "impulse, or {night} in limited visibility. It may save, by day/night: {limits}.",
            day=readings.spend_limit(limited_visibility=False),
            night=readings.spend_limit(limited_visibility=True),
            limits=tuple(
                _pair(
                    level.label,
                    "/".join(
                        str(readings.save_limit(level, limited_visibility=dark)) for dark in (False, True)
                    ),
                )
                for level in Experience
            ),
        ),
        ("F-CMD-2", "F-CMD-3", "F-3.3s", "impulse"),
    ),
    Concept(
        phrase("Chain of command"),
        phrase(
            "Battalion, the company HQ, the executive officer and the First Sergeant may order anyone below "
            "them. A platoon HQ orders its own squads and attachments. Any HQ may order a team that has "
            "broken off."
        ),
        ("F-CMD-1", "F-CMD-4", "F-CMD-5", "F-CMD-6"),
    ),
    Concept(
        phrase("Communication"),
        phrase(
            "An order needs voice, radio or phone. By voice, both are unpinned and under the same cover, or "
            "both in the open on one card. Company radios work only outside cover and along a line of sight. "
            "Phones need a chain of lines. General initiative needs none of these."
        ),
        ("F-COM-1", "F-COM-2", "in contact"),
    ),
    Concept(
        phrase("Attempts"),
        phrase(
            "An attempt draws {cards} cards: one fewer for Green, one more for Veteran. One card with the "
            "right word or icon is a success. The chance on a button is that of a whole deck.",
            cards=readings.ATTEMPT_CARDS,
        ),
        ("F-GEN-3",),
    ),
    Concept(
        phrase("Line of sight"),
        phrase(
            "A unit sees its own card and all adjacent ones, and up to 3 cards along the eight straight "
            "lines. A card in between blocks unless the line crosses it by two light borders, or looks down "
            "over it. Smoke and shells block sight out of their card and through it."
        ),
        ("F-LOS-1", "F-LOS-2", "F-LOS-3", "F-TN-1", "F-TN-2", "los", "borders"),
    ),
    Concept(
        phrase("Basic fire"),
        phrase(
            "Units open fire by themselves on a spotted enemy in range, and go on until they move or are "
            "told to stop. Only the strongest fire on a card counts (its VOF), and fire from outside hits "
            "both sides. An arrow on the map shows its direction (PDF)."
        ),
        ("F-FIRE-1", "F-FIRE-2", "F-FIRE-3", "F-FIRE-4", "F-FIRE-5", "F-FIRE-6", "vof", "pdf"),
    ),
    Concept(
        phrase("Net combat modifier"),
        phrase(
            "The fire on a unit, plus its terrain, its cover and its state: lower is worse for it. "
            "Its chance of being hit: {chances}.",
            chances=tuple(
                _pair(signed(ncm), percent(hit_chance(ncm)))
                for ncm in range(readings.WORST_NCM, readings.BEST_NCM + 1)
            ),
        ),
        ("F-NCM-1", "F-NCM-2", "F-DECK-5", "ncm"),
    ),
    Concept(
        phrase("Hits"),
        phrase(
            "A hit pins the unit and turns one or two of its steps into a casualty or a team: Paralyzed, "
            "Litter, Fire or Assault. Teams can be rallied a grade at a time, and put together into a squad "
            "again."
        ),
        ("F-HIT-1", "F-HIT-2", "F-HIT-3", "steps"),
    ),
    Concept(
        phrase("Activity level"),
        phrase(
            "It rises from No Contact, through Contact and Engaged, to Heavily Engaged as more occupied "
            "cards come under fire. The higher it is, the less likely a new contact."
        ),
        ("F-PC-1",),
    ),
    Concept(
        phrase("Visibility"),
        phrase(
            "Darkness and bad weather protect against direct fire. From +2, units see only adjacent cards "
            "unless the far card is lit, and HQs can spend and save fewer commands."
        ),
        ("F-VIS-1", "F-VIS-2", "night"),
    ),
    Concept(
        phrase("Cleared and secured"),
        phrase(
            "A card is cleared with no enemy and no contact marker on it. It is secured if any unit of ours "
            "is there too: an HQ, an observer or a team is enough."
        ),
        ("F-MIS-2",),
    ),
    Concept(
        phrase("What is not covered"),
        phrase(
            "The campaign is not covered: no replacements, promotion, skills or reattempts. Each mission "
            "stands alone, in Normandy in 1944, and its experience points are only a score."
        ),
        ("F-CAM-1", "campaign", "unsupported"),
    ),
)

PINNED = phrase(
    "A pinned unit fires weakly (+2), is 1 harder to hit, and can do little but unpin, seek cover or fall "
    "back. The pin goes with a rally, with a miss, or when no fire falls on its card."
)
EXPOSED = phrase(
    "A unit that has moved is 2 easier to hit, and cannot change card again, until the end of the turn."
)
UNSPOTTED = phrase(
    "You know its card and its fire, but not what it is. Nobody can aim at it until a unit spots it, "
    "though it suffers any fire that lands on its card."
)
CROSSFIRE = phrase("Fire comes from two or more directions: −1 for everyone on the card.")
CONCENTRATED = phrase("−1 for its target this turn. Several add up.")
PENDING = phrase("Called fire that will land in this turn's combat phase, on everyone on the card.")
TARGET_MARKER = phrase("Where an agency last fired. Calling it on that card again draws one more card.")
SMOKE = phrase("It protects the card against direct fire, and blocks sight out of it and through it.")
BURNING = phrase("A burning vehicle gives +1 smoke for the rest of the mission.")
ILLUMINATION = phrase("It lessens the darkness on the card for this turn, so that it can be seen from afar.")

_ON_THE_CARD = phrase("It falls on everyone on the card, friend or foe.")
FIRE = {
    Vof.PINNED: phrase("All that a pinned unit can manage, whatever its weapon."),
    Vof.SMALL_ARMS: phrase("The basic fire of rifles."),
    Vof.AUTOMATIC: phrase("The basic fire of machine guns."),
    Vof.HEAVY: phrase("The basic fire of heavy guns, mortar sections and tanks."),
    Vof.SNIPER: phrase(
        "Small arms on the card, and {value} on one unit, Exposed ones first.", value=signed(SNIPER_VICTIM)
    ),
    Vof.INDIRECT_LAY: _ON_THE_CARD,
    Vof.GRENADE: phrase(
        "It falls on one unit in the open, or on all under one cover marker. Grenades add up."
    ),
    Vof.DEMOLITION: phrase("It works like a grenade. If placed, it also cancels the target's cover."),
    Vof.FLAME: phrase("Each target draws before all other combat, with no cover."),
    Vof.NEAR_MISS: phrase(
        "A failed grenade attack makes things worse for everyone on the card, on both sides."
    ),
    Vof.MINE: phrase(
        "A unit that enters the card or changes cover there draws 3 cards. Any Burst sets off a mine. "
        "Leaving is safe."
    ),
    Vof.INCOMING: phrase(
        "Shells fall on everyone on the card, and block sight out of it until the next combat phase."
    ),
    Vof.AIR_STRIKE: phrase("Like artillery, but heavier. It cannot be called in limited visibility."),
}


def fire_rule(vof: Vof) -> Phrase:
    if vof in VOF_VALUES:
        return phrase("Volume of fire {value}. {effect}", value=signed(VOF_VALUES[vof]), effect=FIRE[vof])
    return FIRE[vof]


_OBJECTIVE = phrase("A card that the mission asks you to secure or to reach.")
_ROUTE_POINT = phrase("The patrol must enter its route points in order. Each counts at once.")
CONTROLS = {
    Control.PRIMARY: _OBJECTIVE,
    Control.SECONDARY: _OBJECTIVE,
    Control.ATTACK: phrase("The card from which the objective is assaulted. Securing it earns points."),
    Control.CCP: phrase("Casualties on this card are evacuated at the end of the turn."),
    Control.OUTPOST: phrase("A card just ahead of the main line, for at most one platoon."),
    Control.ROUTE_1: _ROUTE_POINT,
}

_SIGNAL = phrase(
    "A signal, used once. Every unit that sees it obeys the meaning that you gave it at set-up, at no cost."
)
_LONG_RANGE = phrase("It works from anywhere, but reaches only battalion or the firing agencies.")
_AMMUNITION = phrase(
    "One is spent each turn that the weapon fires, and one for each special attack. It can be picked up and "
    "handed over."
)
ITEMS = dict.fromkeys(SIGNALS, _SIGNAL) | {
    Item.COMPANY_RADIO: phrase("It links an HQ to the company HQ, outside cover and along a line of sight."),
    Item.BATTALION_RADIO: _LONG_RANGE,
    Item.FIRE_RADIO: _LONG_RANGE,
    Item.PHONE: phrase("It works under cover, along a chain of cards that each hold a line or a phone."),
    Item.PHONE_LINE: phrase("A carrier lays one as it leaves a card. Shells and enemy units can cut it."),
    Item.SMOKE: phrase("Smoke {value} on the user's card, for this turn.", value=signed(SCREENS[Item.SMOKE])),
    Item.WP: phrase(
        "Smoke {value} on the user's card. It can also be thrown in a grenade attack.",
        value=signed(SCREENS[Item.WP]),
    ),
    Item.RIFLE_GRENADE: phrase("One grenade attack, or one anti-tank shot, on an adjacent card."),
    Item.HAND_FLARE: phrase("It lessens the darkness by 1 on the user's card or an adjacent one."),
    Item.DEMOLITION: phrase("One attack on the carrier's own card, thrown or placed."),
    Item.FLAMETHROWER: phrase(
        "{attempts} attacks on the carrier's own card.", attempts=FLAMETHROWER_ATTEMPTS
    ),
    Item.PANZERFAUST: phrase("One anti-tank shot at point blank."),
    Item.MG_AMMO: _AMMUNITION,
    Item.SHELLS: _AMMUNITION,
    Item.ROCKETS: phrase("One is spent for each ranged grenade attack or anti-tank shot."),
    Item.ROUNDS: phrase("A gun's or a tank's ammunition."),
    Item.CASUALTY: phrase(
        "A lost step. Carry it to the collection point or the staging area to earn a point. "
        "A step carries one, beside {assets} assets.",
        assets=ASSETS_PER_STEP,
    ),
    Item.ENEMY_CASUALTY: phrase("It is captured, for a point, once its card is clear of the enemy."),
}
