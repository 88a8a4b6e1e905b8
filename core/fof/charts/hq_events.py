"""Higher-HQ events, by R(10) (F-EVT-2, F-EVT-3)."""

from core.engine.phrase import phrase
from core.fof.charts.agencies import AgencyKind
from core.fof.charts.normandy import NORMANDY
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
    NO_ARTILLERY = "no_artillery", phrase("No artillery")
    NO_CANNON = "no_cannon", phrase("No cannon company")
    NO_MORTARS = "no_mortars", phrase("No mortar support")
    NO_AIR = "no_air", phrase("No aircraft")
    PROBE = "probe", phrase("Probe ahead")
    HOLD_UP = "hold_up", phrase("Hold your ground")
    REINFORCEMENTS = "reinforcements", phrase("Reinforcements")
    QUIET = "quiet", phrase("No event")


class EnemyEvent(Named):
    EVACUATION = "evacuation", phrase("Evacuation")
    DISPLACE_MORTARS = "displace_mortars", phrase("Mortars displace")
    DISPLACE_LEADERS = "displace_leaders", phrase("Leaders displace")
    DISPLACE_HEAVY_MGS = "displace_heavy_mgs", phrase("Heavy MGs displace")
    RALLY = "rally", phrase("Rally")
    WITHDRAWAL = "withdrawal", phrase("Withdrawal")
    COUNTERATTACK = "counterattack", phrase("Counterattack")
    SHIFTING_LINES = "shifting_lines", phrase("Shifting lines")
    QUIET = "quiet", phrase("No event")


FRIENDLY_EVENTS = tuple(map(FriendlyEvent, NORMANDY["events"]["friendly"]))
# What a defence and a patrol have in place of a theatre's events.
IN_DEFENCE = {FriendlyEvent.PRESS_ON: FriendlyEvent.QUIET, FriendlyEvent.PROBE: FriendlyEvent.QUIET}
ON_PATROL = {FriendlyEvent.RESUPPLY: FriendlyEvent.STRAY}
ENEMY_EVENTS = tuple(map(EnemyEvent, NORMANDY["events"]["enemy"]))
# These are Guns moving, for a named agency (F-MIS-7).
OUT_OF_REACH = {
    FriendlyEvent.NO_ARTILLERY: AgencyKind.ARTILLERY,
    FriendlyEvent.NO_CANNON: AgencyKind.CANNON,
    FriendlyEvent.NO_MORTARS: AgencyKind.MORTARS,
    FriendlyEvent.NO_AIR: AgencyKind.AIR,
}
# The CO HQ's commands that an event takes.
LEVIES = {FriendlyEvent.REPORT: 3, FriendlyEvent.RADIO_TROUBLE: 2}
RAIN = 2
RESUPPLY_AMOUNT = 4
COUNTERATTACK_TURNS = 3
