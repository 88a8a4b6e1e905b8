"""What each order and each section of the turn does, in a sentence or two."""

from core.engine.phrase import phrase
from core.fof.charts.orders import OrderKind as Order
from core.fof.charts.phases import Section

_FOR_THE_PLATOON = phrase("The platoon HQ and each of its units on its card that it can reach take part.")

ORDERS = {
    Order.MOVE: phrase(
        "The unit goes to an adjacent card, stops firing, and is Exposed for the rest of the turn."
    ),
    Order.PLATOON_MOVE: phrase("All move to one adjacent card, and are Exposed. {who}", who=_FOR_THE_PLATOON),
    Order.INFILTRATE: phrase(
        "A move into or out of fire. With an Infiltrate icon the unit is not Exposed; without one it moves "
        "all the same."
    ),
    Order.PLATOON_INFILTRATE: phrase(
        "All infiltrate to one card, each with its own draw. {who}", who=_FOR_THE_PLATOON
    ),
    Order.SEEK_COVER: phrase(
        "With the word Cover the unit finds a cover marker and goes under it, Exposed for this turn."
    ),
    Order.MOVE_WITHIN: phrase("The unit goes into or out of cover on its own card, and is Exposed."),
    Order.INFILTRATE_WITHIN: phrase(
        "The unit changes cover on its own card. With an Infiltrate icon it is not Exposed."
    ),
    Order.ACTIVATE: phrase("The HQ will draw its activated number, which is higher than its initiative."),
    Order.READY: phrase("The vehicle or anti-tank weapon may move or fire in this turn's vehicle phase."),
    Order.SPOT: phrase(
        "With Crosshairs every enemy on that card is spotted, and our units can open fire on it."
    ),
    Order.CONCENTRATE: phrase(
        "With Crosshairs the target is 1 worse off in this turn's combat. Two are a critical."
    ),
    Order.PLATOON_CONCENTRATE: phrase(
        "All concentrate their fire, each with its own draw. {who}", who=_FOR_THE_PLATOON
    ),
    Order.GRENADE: phrase(
        "With a Grenade icon the target suffers −4. A miss is −1 for everyone there. At point blank the "
        "enemy may throw back."
    ),
    Order.PLATOON_GRENADE: phrase("All throw grenades, each with its own draw. {who}", who=_FOR_THE_PLATOON),
    Order.THROW_CHARGE: phrase(
        "With a Grenade icon a target on the same card suffers −5. The charge is used either way."
    ),
    Order.PLACE_CHARGE: phrase(
        "With an Infiltrate icon the target suffers −5 and loses its cover. A failure keeps the charge but "
        "exposes the unit."
    ),
    Order.FLAME: phrase(
        "With a Grenade icon each target draws at −4, with no cover. The carrier is Exposed."
    ),
    Order.CALL_FOR_FIRE: phrase(
        "With any Burst the fire lands in this turn's combat. Short brings it one card nearer."
    ),
    Order.INDIRECT_LAY: phrase(
        "The mortar section puts −3 on a spotted enemy that the HQ can see, for this turn."
    ),
    Order.CEASE_FIRE: phrase(
        "All our units on the card stop firing. Those that see a spotted enemy start again."
    ),
    Order.SHIFT_FIRE: phrase("All our units on the card aim at another card, which the HQ must see."),
    Order.FIRE_FPL: phrase("The gun fires as a heavy weapon along its preset line, at 2 ammunition a turn."),
    Order.FIRE_FPF: phrase("A fire mission lands on the agency's preset card, with no draw."),
    Order.UNPIN: phrase("It takes the word Rally on a card under fire. Elsewhere it always works."),
    Order.IMPROVE: phrase(
        "The team rises one grade: Paralyzed, Litter, Fire, Assault. Under fire it takes the word Rally."
    ),
    Order.RESTORE: phrase(
        "The unit gets its own weapon and abilities back. Under fire it takes the word Rally."
    ),
    Order.STEP_DOWN: phrase(
        "The unit becomes a Green Fire Team: it can fire at close range, but loses its abilities."
    ),
    Order.DETACH: phrase("One step of a full squad becomes a Fire Team or an Assault Team."),
    Order.SUPPLEMENT: phrase("A two-step squad takes in a Fire or Assault Team that is beside it."),
    Order.RECONSTITUTE: phrase(
        "With the word Rally, two or three Fire or Assault Teams become a squad that was lost."
    ),
    Order.EXHORT: phrase("One more card for the attempt that has just failed."),
    Order.DEPLOY: phrase(
        "Smoke screens the unit's card. A hand flare gives light. A signal is obeyed by all who see it."
    ),
    Order.REBUILD_PLATOON_HQ: phrase(
        "A step of a squad, or a staff unit, becomes the platoon's new Green HQ."
    ),
    Order.REBUILD_CO_HQ: phrase("The most senior unit that is left becomes the new Green company HQ."),
    Order.CREATE_RUNNER: phrase("One step becomes a runner, who waits at the company HQ."),
    Order.DISPATCH_RUNNER: phrase(
        "The runner goes to an HQ and activates it next turn, with no need for a radio."
    ),
    Order.DISMISS_RUNNER: phrase(
        "The runner adds a step to a unit beside the company HQ that is below full strength."
    ),
    Order.SWITCH_NET: phrase(
        "A long-range radio changes between the battalion net and the fire-direction net."
    ),
    Order.CLEAR_MINES: phrase(
        "Engineers try to infiltrate on their mined card. If they do, they draw one card for mines, and the "
        "mines go unless it strikes. If not, they are Exposed and draw three."
    ),
    Order.REPAIR_LINE: phrase("The cut phone line on the card works again. The unit is Exposed."),
    Order.MOVE_CCP: phrase("Casualties will be evacuated from another card that we hold."),
    Order.PICK_UP: phrase("The unit takes up casualties, ammunition or gear from its area, and is Exposed."),
    Order.HAND_OVER: phrase("The unit gives part of its load to another in its area."),
    Order.EMBARK: phrase(
        "The unit boards a vehicle. Passengers cannot fire, and count as Exposed in the open."
    ),
    Order.DISEMBARK: phrase("The unit gets off its vehicle, and is Exposed."),
    Order.DROP: phrase("The unit leaves part of its load on the ground."),
    Order.LEAVE_OUT: phrase("The unit takes no part in the platoon orders of this impulse."),
    Order.REJOIN: phrase("The unit takes part in platoon orders again."),
    Order.KEEP_LINE: phrase("The unit keeps its phone line when it leaves a card."),
    Order.LAY_LINE: phrase("The unit lays a phone line on each card that it leaves."),
    Order.DRIVE: phrase("Up to 3 cards. It stops on Slow terrain, a contact marker, mines or an enemy."),
    Order.SHOOT: phrase(
        "Gunnery, defence, terrain and a card's number are added up: 3 or less removes the vehicle."
    ),
    Order.WAIT: phrase("The unit neither moves nor fires in this phase."),
}

_ENEMY_EVENT = phrase("From turn 2, a card with the higher-HQ icon brings an enemy event.")
_ENEMY_ACTIVITY = phrase("Each enemy unit acts once, by its state and the enemy's tactic.")
SECTIONS = {
    Section.SET_UP: phrase(
        "Take the suggested set-up, or change controls, attachments, assets, signals and positions."
    ),
    Section.FRIENDLY_EVENT: phrase(
        "From turn 2, a card with the higher-HQ icon brings an event from battalion."
    ),
    Section.DEFENCE_ENEMY_EVENT: _ENEMY_EVENT,
    Section.DEFENCE_ENEMY_ACTIVITY: phrase("New contact markers are placed. {then}", then=_ENEMY_ACTIVITY),
    Section.BATTALION_IMPULSE: phrase("Battalion activates the company HQ, if it can reach it."),
    Section.CO_ACTIVATED: phrase(
        "The company HQ draws its activated number. Only now can it activate platoons and staff."
    ),
    Section.PLATOONS_ACTIVATED: phrase(
        "Each activated platoon HQ and staff unit draws its activated number, and gives orders."
    ),
    Section.CO_INITIATIVE: phrase(
        "A company HQ that was not activated draws its initiative number. It can activate nobody."
    ),
    Section.PLATOON_INITIATIVE: phrase(
        "Each platoon HQ that was not activated draws its initiative number, and gives orders."
    ),
    Section.STAFF_INITIATIVE: phrase("Each staff unit that was not activated gets one command."),
    Section.GENERAL_INITIATIVE: phrase(
        "One card's initiative number, halved on patrol, is spent on any units, with no need for "
        "communication. None is saved."
    ),
    Section.ENEMY_EVENT: _ENEMY_EVENT,
    Section.ENEMY_ACTIVITY: _ENEMY_ACTIVITY,
    Section.CAPTURE_AND_RETREAT: phrase(
        "Paralyzed and Litter Teams left alone with armed enemies are captured. Other unpinned ones under "
        "fire retreat."
    ),
    Section.VEHICLES: phrase(
        "Activated vehicles and anti-tank weapons move or fire, the sides taking turns."
    ),
    Section.FIRE_MISSIONS: phrase("Last turn's shells are removed, and pending fire missions land."),
    Section.POTENTIAL_CONTACTS: phrase(
        "Each contact marker on a card with our units is checked, and may bring enemies."
    ),
    Section.COMBAT_EFFECTS: phrase(
        "Each infantry unit under fire draws a card: miss, pin or hit. Pins go where no fire falls."
    ),
    Section.CLEAN_UP: phrase(
        "Exposed, grenade and signal markers go, casualties are evacuated, and victory is checked."
    ),
}
