"""A tournament as it is stored. An entrant is known by his place in the list, which never changes."""

from enum import StrEnum

from msgspec import Struct

from bot.chat import Person

WIN, DRAW, LOSS = 1.0, 0.5, 0.0
DAY = 24 * 3600


class Format(StrEnum):
    ROUND_ROBIN = "round-robin"
    SWISS = "swiss"
    KNOCK_OUT = "knock-out"
    SAME_MISSION = "same-mission"


# The fewest and the most entrants.
SIZES = {
    Format.ROUND_ROBIN: (3, 8),
    Format.SWISS: (6, 64),
    Format.KNOCK_OUT: (4, 64),
    Format.SAME_MISSION: (1, 200),
}


class Entrant(Struct, omit_defaults=True):
    person: Person
    # His rating when he entered.
    rating: float = 0.0
    left: bool = False
    # The organiser has offered his place to the person with this key, or ("") to anyone.
    offered: str | None = None


class Score(Struct, frozen=True, array_like=True):
    """What one entrant takes from a pairing. In a mission, `medals` are its victory points."""

    points: float
    medals: int = 0
    figures: int = 0


class Settled(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    WALKOVER = "walkover"
    BY_ORGANISER = "organiser"


class Pairing(Struct, omit_defaults=True):
    # Two entrants, or one who has a bye or a mission. The first takes the first side in the first game.
    players: list[int]
    # The ids of its games, in the order in which they were opened.
    games: list[int] = []
    # When its games are closed as they stand.
    deadline: float = 0.0
    # A score for each of the players, once it is settled.
    scores: list[Score] = []
    settled: Settled | None = None

    def settle(self, how: Settled, *scores: Score) -> None:
        self.settled, self.scores = how, list(scores)

    @property
    def winner(self) -> int | None:
        return next((p for p, s in zip(self.players, self.scores, strict=False) if s.points == WIN), None)


class Round(Struct, omit_defaults=True):
    pairings: list[Pairing]
    deadline: float = 0.0
    # The scenario's title, by language.
    title: dict[str, str] = {}
    # The scenario's sides, the first first.
    sides: list[str] = []
    # What each player would have if he won all of a pairing's games.
    full_medals: int = 0


class Tournament(Struct, omit_defaults=True):
    format: Format
    # The series' id, by which buttons name it.
    number: int = 0
    title: str = ""
    # The key of the person who runs it.
    organiser: str = ""
    # The place that holds its standings, and beside which its games are opened.
    place_id: int = 0
    ruleset: str = ""
    # The scenario of every round, as JSON, and its title by language.
    scenario: str = ""
    scenario_title: dict[str, str] = {}
    # Without one, the built-in scenarios in the secret order in which the rounds take them.
    pool: list[str] = []
    # The secret from which its lots are drawn.
    lots: str = ""
    two_way: bool = True
    rated: bool = True
    # Its scenario is built in, or was approved by an admin.
    rateable: bool = True
    round_days: int = 21
    turn_limit_hours: int = 24
    # It starts when so many have entered, or else at `starts`.
    size: int = 0
    starts: float = 0.0

    entrants: list[Entrant] = []
    # The entrants with whom it started, the best rated first.
    seeds: list[int] = []
    rounds: list[Round] = []
    # Its games that have been opened, and whose end it has not yet heard of.
    running: list[int] = []
    over: bool = False
    called_off: bool = False

    @property
    def started(self) -> bool:
        return bool(self.seeds)

    @property
    def is_rated(self) -> bool:
        return self.rated and self.rateable and self.two_way and self.format is not Format.SAME_MISSION

    @property
    def reserve_hours(self) -> int:
        """A day for each week of a round, so that a player who vanishes forfeits well before its deadline."""
        return 24 * max(1, self.round_days // 7)

    @property
    def games_a_pairing(self) -> int:
        return 2 if self.two_way and self.format is not Format.SAME_MISSION else 1

    @property
    def active(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if not entrant.left]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for each in self.rounds for pairing in each.pairings]

    def put_off(self, seconds: float) -> None:
        """The end of the sign-up, or of the round."""
        self.starts += seconds
        for current in self.rounds[-1:]:
            current.deadline += seconds
            for pairing in current.pairings:
                pairing.deadline += seconds

    def number_of(self, person_key: str) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.person.key == person_key), None)
