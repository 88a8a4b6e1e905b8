"""Experience points, which are a mission's score (F-LOG-1)."""

from core.engine.phrase import phrase
from core.fof.charts.terms import Named


class Award(Named):
    PRIMARY = "primary", phrase("Primary objective secured")
    SECONDARY = "secondary", phrase("Secondary objective secured")
    ATTACK_POSITION = "attack_position", phrase("Attack position secured")
    CLEARED_A = "cleared_a", phrase("Dangerous card cleared")
    CLEARED = "cleared", phrase("Card cleared")
    BUNKER = "bunker", phrase("Bunker cleared")
    PILLBOX = "pillbox", phrase("Pillbox cleared")
    PRISONER = "prisoner", phrase("Prisoner taken")
    ENEMY_CASUALTY = "enemy_casualty", phrase("Enemy casualty captured")
    EVACUATED = "evacuated", phrase("Casualty evacuated")
    GRENADE = "grenade", phrase("Grenade attack at point blank")
    TASK = "task", phrase("Task from battalion done")
    TANK = "tank", phrase("Enemy tank destroyed")
    TRUCK = "truck", phrase("Enemy truck destroyed")
    ROUTE_POINT = "route_point", phrase("Route point reached")
    PATROL_OBJECTIVE = "patrol_objective", phrase("Patrol objective cleared")
    PATROL = "patrol", phrase("Patrol completed")
    DEFENCE = "defence", phrase("Line held")


POINTS = dict.fromkeys(Award, 1) | {
    Award.PRIMARY: 5,
    Award.SECONDARY: 4,
    Award.ATTACK_POSITION: 3,
    Award.CLEARED_A: 2,
    Award.PILLBOX: 2,
    Award.PRISONER: 2,
    Award.TANK: 4,
    Award.TRUCK: 2,
    Award.PATROL_OBJECTIVE: 4,
    Award.PATROL: 5,
    Award.DEFENCE: 10,
}
