"""What units carry (F-UNIT-9), and what signals can mean (F-COM-6)."""

from core.engine.phrase import phrase
from core.fof.charts.terms import Named


class Item(Named):
    COMPANY_RADIO = "radio", phrase("Company radio")
    BATTALION_RADIO = "bn_radio", phrase("Battalion radio")
    FIRE_RADIO = "fire_radio", phrase("Fire-direction radio")
    PHONE = "phone", phrase("Field phone")
    PHONE_LINE = "line", phrase("Phone line")
    SMOKE = "smoke", phrase("Smoke grenade")
    WP = "wp_grenade", phrase("White phosphorus grenade")
    RIFLE_GRENADE = "rifle_grenade", phrase("Rifle grenade")
    RED_STAR = "red_star", phrase("Red star flare")
    GREEN_STAR = "green_star", phrase("Green star flare")
    RED_PARACHUTE = "red_flare", phrase("Red parachute flare")
    GREEN_PARACHUTE = "green_flare", phrase("Green parachute flare")
    RED_SMOKE = "red_smoke", phrase("Red smoke")
    GREEN_SMOKE = "green_smoke", phrase("Green smoke")
    YELLOW_SMOKE = "yellow_smoke", phrase("Yellow smoke")
    PURPLE_SMOKE = "purple_smoke", phrase("Purple smoke")
    HAND_FLARE = "hand_flare", phrase("Hand flare")
    DEMOLITION = "charge", phrase("Demolition charge")
    # Counted in attempts.
    FLAMETHROWER = "flamethrower", phrase("Flamethrower")
    PANZERFAUST = "panzerfaust", phrase("Panzerfaust")
    MG_AMMO = "mg_ammo", phrase("MG ammunition")
    SHELLS = "shells", phrase("Mortar shells")
    ROCKETS = "rockets", phrase("Rockets")
    ROUNDS = "rounds", phrase("Gun rounds")
    CASUALTY = "casualty", phrase("Casualty")
    ENEMY_CASUALTY = "enemy_casualty", phrase("Enemy casualty")


FLARES = (Item.RED_STAR, Item.GREEN_STAR, Item.RED_PARACHUTE, Item.GREEN_PARACHUTE)
COLOURED_SMOKES = (Item.RED_SMOKE, Item.GREEN_SMOKE, Item.YELLOW_SMOKE, Item.PURPLE_SMOKE)
SIGNALS = FLARES + COLOURED_SMOKES
SCREENS = {Item.SMOKE: 2, Item.WP: 1}
PYROTECHNICS = (*SCREENS, *SIGNALS, Item.HAND_FLARE)
LONG_RANGE_RADIOS = (Item.BATTALION_RADIO, Item.FIRE_RADIO)
RADIOS_AND_PHONES = (Item.COMPANY_RADIO, Item.PHONE, *LONG_RANGE_RADIOS)
AMMUNITION = (Item.MG_AMMO, Item.SHELLS, Item.ROCKETS)
# What a mission may hand out.
ASSETS = (*PYROTECHNICS, Item.RIFLE_GRENADE, Item.DEMOLITION, Item.FLAMETHROWER)

ASSETS_PER_STEP = 6
FLAMETHROWER_ATTEMPTS = 3
PHONE_LINES = 4
# How much makes the one heavy load that a step carries beside its assets.
LOAD_SIZES = {
    Item.MG_AMMO: 6,
    Item.SHELLS: 2,
    Item.ROCKETS: 3,
    Item.ROUNDS: 6,
    Item.CASUALTY: 1,
    Item.ENEMY_CASUALTY: 1,
}
USUAL_ASSETS = {Item.SMOKE: 4, Item.WP: 4, Item.RIFLE_GRENADE: 3} | dict.fromkeys(SIGNALS, 1)
NIGHT_ASSETS = {Item.HAND_FLARE: 4}


class Meaning(Named):
    CEASE_FIRE = "cease", phrase("Cease fire")
    CROSS_LINE_1 = "cross1", phrase("Cross phase line {number}", number=1)
    CROSS_LINE_2 = "cross2", phrase("Cross phase line {number}", number=2)
    CROSS_LINE_3 = "cross3", phrase("Cross phase line {number}", number=3)
    CROSS_LINE_4 = "cross4", phrase("Cross phase line {number}", number=4)
    CROSS_LINE_5 = "cross5", phrase("Cross phase line {number}", number=5)
    CROSS_LINE_6 = "cross6", phrase("Cross phase line {number}", number=6)
    CROSS_LINE_7 = "cross7", phrase("Cross phase line {number}", number=7)
    TO_PRIMARY = "primary", phrase("Move to the primary objective")
    TO_SECONDARY = "secondary", phrase("Move to the secondary objective")
    TO_ROUTE_1 = "route1", phrase("Move to route point 1")
    TO_ROUTE_2 = "route2", phrase("Move to route point 2")
    TO_ROUTE_3 = "route3", phrase("Move to route point 3")
    TO_ROUTE_4 = "route4", phrase("Move to route point 4")
    TO_SIGNAL = "here", phrase("Move to the signal")
    INFILTRATE_PRIMARY = "sneak1", phrase("Infiltrate to the primary objective")
    INFILTRATE_SECONDARY = "sneak2", phrase("Infiltrate to the secondary objective")


class Line(Named):
    INTACT = "intact", phrase("Phone line")
    CUT = "cut", phrase("Cut phone line")
