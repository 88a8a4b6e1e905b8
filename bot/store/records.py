"""The documents kept in the rows. They are a stored format: add fields with defaults, and rename none."""

from enum import StrEnum

import msgspec
from msgspec import Struct

from bot.chat import Person, Place
from core.engine.decision import Action
from core.engine.phrase import Phrase
from core.engine.ruleset import Seat


class PlaceRecord(Struct, omit_defaults=True):
    language: str = "en"
    private: bool = False
    community: str = ""
    title: str = ""
    # In a private chat: the game last opened there, whose table may stand elsewhere.
    visiting: int | None = None
    # For a place that the bot made and that has no thread: the place that shows its messages.
    parent: int | None = None
    # The outbox has yet to ask the platform for its thread.
    unopened: bool = False
    # The bot made it for one game, and its title may name the players.
    made_by_bot: bool = False
    # A message could not be posted here, and nobody has been told.
    unposted: bool = False
    # It was greeted before any person spoke, so the first who does decides the language.
    awaits_language: bool = False
    # Of the games that it opened. Seeded keys count them, so that none repeats.
    games_removed: int = 0


class CommunityRecord(Struct, omit_defaults=True):
    # The chats and topics in which the bot plays. Empty means everywhere.
    channels: list[tuple[str, str]] = []
    only_admins_reset_decks: bool = False

    def allows(self, place: Place) -> bool:
        """A chosen channel includes its threads."""
        return not self.channels or not {(place.chat, ""), (place.chat, place.topic)}.isdisjoint(
            self.channels
        )


class PersonRecord(Struct, omit_defaults=True):
    person: Person
    reminders: bool = True
    # Quiet hours apply once the time zone is known.
    zone: str = ""
    quiet: tuple[int, int] = (22, 8)
    # It signs his links to the board page.
    link_key: str = ""
    # His panel turns the board when he plays from the top.
    from_own_side: bool = False


class EndedBy(StrEnum):
    RULES = "rules"
    RESIGNATION = "resignation"
    CLOSING = "closing"
    EXPIRY = "expiry"
    FORFEIT = "forfeit"
    # Its series' time ran out, and it was scored as it stood.
    DEADLINE = "deadline"


# The position decided these, so the loser gave nothing up.
ON_THE_BOARD = (EndedBy.RULES, EndedBy.DEADLINE)


class Ending(Struct, omit_defaults=True):
    by: EndedBy
    winner: str | None = None
    score: dict[str, tuple[int, ...]] = {}
    # The loser resigned the series too.
    whole_series: bool = False

    @property
    def closed(self) -> bool:
        return self.by in (EndedBy.CLOSING, EndedBy.EXPIRY)

    @property
    def played_out(self) -> bool:
        """It has an outcome. Closing has one only for a player who walked out."""
        return not self.closed or self.winner is not None


class Friendly(StrEnum):
    """Why a game does not count."""

    BOTH_SIDES = "both-sides"
    FIXED_CHANCE = "fixed-chance"
    MARKED = "marked"
    DECIDED_AT_SET_UP = "decided-at-set-up"
    NEVER_ACCEPTED = "never-accepted"
    COMPUTER_REPLACED = "computer-replaced"


class SideClock(Struct, omit_defaults=True):
    """One side's time, in a game that can be forfeited."""

    # Since when it has been awaited in this turn, or None while it is not.
    since: float | None = None
    turn: int = 0
    # Seconds of the reserve that earlier waits used up.
    spent: float = 0.0
    # It has been told that its reserve is running.
    on_reserve: bool = False
    # When it got its last warning.
    warned: float | None = None


class Wait(Struct, omit_defaults=True):
    """How long the game has been waiting for one person."""

    since: float
    reminders: int = 0
    reminded_at: float = 0.0
    # A reminder that fell in his quiet hours waits until then.
    quiet_until: float = 0.0
    # The reminders or the turn limit have run out, so the others may go on without him.
    absent: bool = False
    # When the turn limit began to run, if before `since`: his own steps do not restart it.
    began: float | None = None
    # He has come back from being away during this wait, which works only once.
    returned: bool = False

    @property
    def beginning(self) -> float:
        return self.began or self.since


class ProposalKind(StrEnum):
    UNDO = "undo"
    ADJUST = "adjust"
    CLOSE = "close"
    RESIGN = "resign"
    LIMIT = "limit"
    HINTS = "hints"
    PAUSE = "pause"
    # Its words are one of the set-up's choices, and the new value.
    SETUP = "setup"


# The word of a proposal to resign, when it is for the whole series.
WHOLE_SERIES = "series"


class Proposal(Struct):
    """Something that happens once everyone in `pending` has agreed."""

    number: int
    kind: ProposalKind = msgspec.field(name="motion")
    words: list[str]
    seat: str
    pending: list[str]
    # The number of actions taken, and the turn, when it was made.
    actions: int
    turn: int = 0


class Queue(Struct):
    """Orders for a seat's next turn."""

    orders: list[Action]
    # The last log entry that the player had seen.
    since: int


class CardNote(Struct):
    """What a teammate wrote with the card that he handed over in that turn."""

    turn: int
    card: str
    text: str


USUAL_PAUSE_HOURS = 7 * 24


class TableRecord(Struct, omit_defaults=True):
    """All about a game that is not its rules' state. People are keyed by `Person.key`."""

    # The scenario's title, by language.
    title: dict[str, str]
    choices: dict[str, str]
    seats: list[Seat]
    host: str
    opened: float
    seeded: bool = False
    ending: Ending | None = None

    holders: dict[str, Person] = {}
    # Who accepted a seat that has changed hands since. Its result is his.
    owners: dict[str, Person] = {}
    # Seats whose holder was named by someone else, and has not accepted yet.
    unaccepted: list[str] = []
    # The place from which each person plays.
    homes: dict[str, int] = {}
    # Seats on offer, each to one person or ("") to anyone.
    offered: dict[str, str] = {}
    # Seats that teammates may play too.
    shared: list[str] = []
    # Who held a seat before the computer took it.
    lenders: dict[str, str] = {}
    # Who (by a hash) has sat on which side, and so has seen its secrets.
    sides_seen: dict[str, str] = {}
    # The hash of the code that links another place.
    invitation: str = ""

    standing: dict[str, dict[str, str]] = {}
    queues: dict[str, Queue] = {}
    # The latest for each seat.
    card_notes: dict[str, CardNote] = {}
    # Rises with each action of the seat, which makes its older buttons stale.
    decision_numbers: dict[str, int] = {}
    entries: int = 0
    actions: int = 0
    # The log entries that their seat may still take back, oldest first.
    undoable: list[int] = []
    undo_seat: str = ""
    # Each person's last log entry.
    seen: dict[str, int] = {}
    # A roll was undone or the position adjusted.
    marked: bool = False
    # Why it does not count, where the rest of the record cannot tell.
    friendly: Friendly | None = None
    # Its players asked for a rating.
    rated: bool = False
    sides_by_lot: bool = False
    # Keys that a restore replaced, each with the number of draws that had been made by then.
    earlier_keys: list[tuple[str, int]] = []

    # The newest table message tells of the entries after `report_from`, up to `reported`.
    report_from: int = 0
    reported: int = 0
    posted_turn: int = 0
    # Who has been pinged in this turn, and has not acted since.
    told: list[str] = []

    waits: dict[str, Wait] = {}
    # Who was absent when the game last waited for him, and has not acted since.
    away: list[str] = []
    turn_limit_hours: int = 0
    # Each side's reserve. With one, the clock forfeits.
    reserve_hours: int = 0
    clocks: dict[str, SideClock] = {}
    # The bot's total downtime when the clocks last allowed for it.
    downtime: float = 0.0
    paused: bool = False
    paused_at: float | None = None
    # After which the pause ends by itself.
    pause_hours: int = USUAL_PAUSE_HOURS
    # The turn in which each side last paused without asking.
    paused_in: dict[str, int] = {}
    hints: bool = False
    # A player has told the computer to stop waiting for the set-up.
    gone_on: bool = False
    proposal: Proposal | None = None
    proposals: int = 0
    # When each timer is set for, to spare a query on every action.
    timers: dict[str, float] = {}

    # The match, campaign or tournament that it is part of.
    series: int | None = None


class SeriesRecord(Struct):
    # Its games, in the order in which they were opened, until the series has taken note of their end.
    running: list[int]
    # In the order in which they ended.
    finished: list[int]
    # Of the type that the kind of series declares.
    state: msgspec.Raw
    # The bot's total downtime when the series last allowed for it.
    downtime: float = 0.0
    # A hash of its notice as it was last posted.
    notice: str = ""


class Entry(Struct, omit_defaults=True):
    """One command's worth of the log. It names seats, never people."""

    seat: str | None = None
    actions: list[str] = []
    events: msgspec.Raw = msgspec.Raw(b"[]")
    # Something that the players did outside the rules, such as agreeing to undo.
    note: Phrase | None = None
