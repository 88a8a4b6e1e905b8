"""Who plays what: a leader for each of the first platoons, and the commander for all the rest."""

COMMANDER = "co"
SEATED_PLATOONS = 3
# Each leader's seat, with his platoon.
LEADERS = {f"plt{number}": number for number in range(1, SEATED_PLATOONS + 1)}
_SEATS = {number: seat for seat, number in LEADERS.items()}


def seat_for(platoon: int) -> str:
    return _SEATS.get(platoon, COMMANDER)
