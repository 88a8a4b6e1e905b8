"""What an option is worth, and why."""

from typing import NamedTuple

from core.engine.phrase import phrase
from core.fof.charts.terms import Named


class Motive(Named):
    START = "start", phrase("The suggested set-up will do.")
    REFIT = "refit", phrase("The suggestion fills the gaps first, and then promotes the leaders.")
    REFITTED = "refitted", phrase("Nothing that is left would improve the company.")
    SKILL = "skill", phrase("A skill that is not used is lost with the mission, and it helps now.")
    NEXT = "next", phrase("Of the HQs that wait, this one is farthest forward.")
    SAVE = "save", phrase("No order is worth a command now, so keep what can be kept.")
    DONE = "done", phrase("Nothing that is left to do would help.")
    WON = "won", phrase("The mission is won, and playing on could lose it.")
    ASKED = "asked", phrase("A platoon leader has asked for it.")
    ACTIVATE = "activate", phrase("An activated HQ gets more commands.")
    EXHORT = "exhort", phrase("One more card is worth the command here.")
    LET_FAIL = "let_fail", phrase("One more card is not worth a command here.")
    SCOUT = "scout", phrase("Someone must enter that card to resolve its contact marker.")
    ADVANCE = "advance", phrase("It brings them nearer to where they are needed.")
    ASSAULT = "assault", phrase("That card must be taken, so close with the enemy on it.")
    HOLD = "hold", phrase("That card must be held.")
    ROUTE = "route", phrase("That card is the patrol's next goal.")
    HOME = "home", phrase("The route is done: this brings the patrol home.")
    IN_TOUCH = "in_touch", phrase("It keeps units in communication with their HQs.")
    FIELD_OF_FIRE = "field_of_fire", phrase("From there the enemy is in sight and in range.")
    SHELTER = "shelter", phrase("It is safer there.")
    COVER = "cover", phrase("Cover will make it harder to hit.")
    SMOKE = "smoke", phrase("Smoke will shield this card from direct fire.")
    SPOT = "spot", phrase("An enemy must be spotted before it can be a target.")
    CONCENTRATE = "concentrate", phrase("Concentrated fire makes a hit more likely.")
    CLOSE_ATTACK = "close_attack", phrase("It would hit harder than the fire that is on them now.")
    SHELL = "shell", phrase("The enemy on that card is worth the shells.")
    FINAL_FIRE = "final_fire", phrase("The enemy is on the gun's final protective line.")
    OWN_FIRE = "own_fire", phrase("Our own fire is falling on our own troops.")
    WASTED_FIRE = "wasted_fire", phrase("They are firing at a card with no enemy on it.")
    UNPIN = "unpin", phrase("A pinned unit can do little, and its fire is weak.")
    RALLY = "rally", phrase("It brings men back into the fight.")
    REBUILD = "rebuild", phrase("Without that HQ, its units get few orders.")
    PICK_UP = "pick_up", phrase("It needs what is lying there.")
    REPAIR = "repair", phrase("A cut line carries no orders.")
    READY = "ready", phrase("It has something useful to do in the vehicle phase.")
    SHOOT = "shoot", phrase("This is the best shot at an enemy vehicle.")
    UPSTAIRS = "upstairs", phrase("An observer sees farther from upstairs.")
    DOWNSTAIRS = "downstairs", phrase("Others can more easily join it below.")
    GUARD = "guard", phrase("This unit can best spare a step.")
    RESUPPLY = "resupply", phrase("It puts the ammunition nearest to those who have least.")


class Rating(NamedTuple):
    """`value` is reckoned in hits: 1 is as good as a sure hit on a weapons team."""

    value: float
    motive: Motive


WORTHLESS = Rating(0.0, Motive.DONE)
