"""What each higher-HQ event means for the players."""

from core.engine.phrase import phrase
from core.fof.charts.hq_events import (
    COUNTERATTACK_TURNS,
    LEVIES,
    OUT_OF_REACH,
    RAIN,
    RESUPPLY_AMOUNT,
    EnemyEvent,
    FriendlyEvent,
)

FRIENDLY_EFFECTS = {
    FriendlyEvent.REPORT: phrase(
        "It takes the company HQ's first {commands} commands.", commands=LEVIES[FriendlyEvent.REPORT]
    ),
    FriendlyEvent.RADIO_TROUBLE: phrase(
        "The company HQ is not activated, and loses its first {commands} commands.",
        commands=LEVIES[FriendlyEvent.RADIO_TROUBLE],
    ),
    FriendlyEvent.GUNS_MOVING: phrase("One firing agency cannot be called this turn."),
    FriendlyEvent.SENIOR_VISITOR: phrase("The battalion HQ joins the company HQ for two turns."),
    FriendlyEvent.OPEN_FLANK: phrase("No unit may go beyond the lead row this turn."),
    FriendlyEvent.PRESS_ON: phrase("Gain ground this turn to earn a point."),
    FriendlyEvent.RAIN: phrase("Weather is +{rain} this turn: short sight, and fewer commands.", rain=RAIN),
    FriendlyEvent.RESUPPLY: phrase(
        "{amount} points of one kind of ammunition come to row 1.", amount=RESUPPLY_AMOUNT
    ),
    FriendlyEvent.STRAY: phrase("A unit of the patrol strays to an adjacent card."),
    **{
        event: phrase("{agency}: on the move, and out of reach this turn.", agency=agency.label)
        for event, agency in OUT_OF_REACH.items()
    },
    FriendlyEvent.PROBE: phrase(
        "Enter a card beyond the lead row that has a contact marker, this turn, to earn a point."
    ),
    FriendlyEvent.HOLD_UP: phrase("This turn no unit may enter a card that we do not occupy."),
    FriendlyEvent.REINFORCEMENTS: phrase("The mission's reinforcements arrive, if they have not yet."),
    FriendlyEvent.QUIET: phrase("Nothing comes of it."),
}
ENEMY_EFFECTS = {
    EnemyEvent.EVACUATION: phrase("The enemy takes away the casualties that he can reach."),
    EnemyEvent.DISPLACE_MORTARS: phrase("Enemy mortars leave, unless we are on their card."),
    EnemyEvent.DISPLACE_LEADERS: phrase("Enemy leaders leave, unless we are on their card."),
    EnemyEvent.DISPLACE_HEAVY_MGS: phrase("Enemy heavy MGs leave, unless we are on their card."),
    EnemyEvent.RALLY: phrase("Every pinned or broken enemy unit tries to rally."),
    EnemyEvent.WITHDRAWAL: phrase("Every enemy unit that can move goes one card north."),
    EnemyEvent.COUNTERATTACK: phrase(
        "New contacts threaten our forward cards, and the enemy attacks for the next {turns} turns.",
        turns=COUNTERATTACK_TURNS,
    ),
    EnemyEvent.SHIFTING_LINES: phrase("The contact markers of the top row are drawn again, face down."),
    EnemyEvent.QUIET: phrase("Nothing comes of it."),
}
