"""Higher-HQ events, by R(10) (F-EVT-2, F-EVT-3)."""

from core.engine.phrase import phrase
from core.fof.charts.terms import Named


class FriendlyEvent(Named):
    REPORT = "report", phrase("Report to battalion")
    RADIO_TROUBLE = "radio_trouble", phrase("Radio trouble")
    GUNS_MOVING = "guns_moving", phrase("Guns moving")
    SENIOR_VISITOR = "senior_visitor", phrase("Senior visitor")
    OPEN_FLANK = "open_flank", phrase("Open flank")
    PRESS_ON = "press_on", phrase("Press on")
    RAIN = "rain", phrase("Rain")
    RESUPPLY = "resupply", phrase("Ammunition resupply")
    STRAY = "stray", phrase("Lost in the dark")
    QUIET = "quiet", phrase("No event")


class EnemyEvent(Named):
    EVACUATION = "evacuation", phrase("Evacuation")
    DISPLACE_MORTARS = "displace_mortars", phrase("Mortars displace")
    DISPLACE_LEADERS = "displace_leaders", phrase("Leaders displace")
    DISPLACE_HEAVY_MGS = "displace_heavy_mgs", phrase("Heavy MGs displace")
    RALLY = "rally", phrase("Rally")
    WITHDRAWAL = "withdrawal", phrase("Withdrawal")
    COUNTERATTACK = "counterattack", phrase("Counterattack")
    QUIET = "quiet", phrase("No event")


FRIENDLY_EVENTS = (
    FriendlyEvent.REPORT,
    FriendlyEvent.RADIO_TROUBLE,
    FriendlyEvent.GUNS_MOVING,
    FriendlyEvent.SENIOR_VISITOR,
    FriendlyEvent.OPEN_FLANK,
    *[FriendlyEvent.PRESS_ON] * 2,
    FriendlyEvent.RAIN,
    *[FriendlyEvent.RESUPPLY] * 2,
)
DEFENCE_EVENTS = tuple(FriendlyEvent.QUIET if e is FriendlyEvent.PRESS_ON else e for e in FRIENDLY_EVENTS)
PATROL_EVENTS = tuple(FriendlyEvent.STRAY if e is FriendlyEvent.RESUPPLY else e for e in FRIENDLY_EVENTS)
ENEMY_EVENTS = (
    EnemyEvent.EVACUATION,
    EnemyEvent.DISPLACE_MORTARS,
    EnemyEvent.DISPLACE_LEADERS,
    EnemyEvent.DISPLACE_HEAVY_MGS,
    *[EnemyEvent.RALLY] * 2,
    *[EnemyEvent.WITHDRAWAL] * 2,
    *[EnemyEvent.COUNTERATTACK] * 2,
)
# The CO HQ's commands that an event takes.
LEVIES = {FriendlyEvent.REPORT: 3, FriendlyEvent.RADIO_TROUBLE: 2}
RAIN = 2
RESUPPLY_AMOUNT = 4
COUNTERATTACK_TURNS = 3
