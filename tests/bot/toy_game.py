"""A tiny race with a secret card, a menu, a roll and a question out of turn: enough to test the frame alone.

A turn: `/choose CARD` in secret, `/move PAWN SQUARE` freely, then `/end`, which rolls a die for points.
On a six the other side is asked whether to `/pass`. Ten points win.
"""

from typing import ClassVar

import msgspec
from msgspec import Struct
from PIL import Image

from bot.chat import Button, File, Picture
from bot.games.presenter import CampaignPresenter, Presenter, Scene, Topic
from core.engine.campaign import CampaignRules
from core.engine.decision import Action, Decision, Option
from core.engine.event import Event
from core.engine.files import BadFile, read_document
from core.engine.phrase import phrase
from core.engine.refusal import Refused
from core.engine.ruleset import Result, Ruleset, Seat, StandingOrder
from core.engine.selfplay import RandomAgent
from renderers.sheet import Sheet

SECRETS = {"red": ["ruby", "rose", "ruby"], "blue": ["azure", "cobalt", "navy"]}
SQUARES = 30


class Course(Struct):
    name: str
    seats: list[str]
    goal: int = 10
    dice: list[int] = []


class Race(Struct):
    course: Course
    points: dict[str, int]
    seat: int = 0
    turn: int = 1
    step: str = "card"
    card: str = ""
    pawns: dict[str, int] = {}


class Seen(Struct):
    turn: int
    points: dict[str, int]
    pawns: dict[str, int]
    hand: list[str]


class Did(Event, frozen=True):
    what: str


def side_of(seat):
    return seat.rstrip("2")


class Tour(Struct):
    name: str
    courses: list[Course]


class Standings(Struct):
    points: dict[str, int] = {}
    raced: int = 0
    given_to: str | None = None


class ToyTours(CampaignRules):
    """Courses in a row, won on total points. Each race's goal rises by the number of races before it."""

    campaign_type, progress_type = Tour, Standings

    def builtin(self):
        return {"tour": Tour("The Tour", [ToyRules().builtin()["sprint"]] * 2)}

    def recognises(self, document):
        return "courses" in document

    def read(self, data, name, find):
        document = read_document(data)[1]
        return Tour(document.get("name", name), [find("scenario", each) for each in document["courses"]])

    def begin(self, campaign):
        return Standings()

    def scenario(self, campaign, progress):
        course = campaign.courses[progress.raced]
        return msgspec.structs.replace(course, goal=course.goal + progress.raced)

    def after(self, campaign, progress, state, result, *, resigned):
        won = {result.winner: state.course.goal} if resigned else {}
        points = {side: progress.points.get(side, 0) + n for side, n in (state.points | won).items()}
        return Standings(points, progress.raced + 1)

    def given_up(self, campaign, progress, winner):
        return Standings(progress.points, progress.raced, winner)

    def result(self, campaign, progress):
        if progress.given_to or progress.raced == len(campaign.courses):
            return Result(progress.given_to or max(progress.points, key=progress.points.get))
        return None

    def stage(self, campaign, progress):
        return progress.raced + (self.result(campaign, progress) is None)

    def score(self, campaign, progress):
        return {side: (points,) for side, points in progress.points.items()}


class TourPresenter(CampaignPresenter):
    def title(self, campaign, say):
        return campaign.name

    def blurb(self, campaign, say):
        return f"{len(campaign.courses)} races"

    def overview(self, campaign, progress, say):
        buttons = [Button("Diary", "/campaign diary")] if progress.raced else []
        return Scene(title=campaign.name, text=f"raced {progress.raced}", buttons=buttons)

    def diary(self, campaign, progress, say):
        return File("diary.txt", str(progress.points).encode()) if progress.raced else None


class ToyRules(Ruleset):
    name = "toy"
    campaigns = ToyTours()
    setup_type, state_type, event_type = Course, Race, Did
    adjustments = (phrase("/adjust red 3: set a side's points"),)

    def seats(self, setup):
        return [Seat(seat, side_of(seat), phrase("{seat}", seat=seat.title())) for seat in setup.seats]

    def start(self, setup, chance):
        course = msgspec.json.decode(msgspec.json.encode(setup), type=Course)
        return Race(course, dict.fromkeys(map(side_of, setup.seats), 0)), [Did("start")]

    def decisions(self, state):
        seats = state.course.seats
        seat = seats[state.seat]
        if self.result(state):
            return []
        if state.step == "card":
            hand = SECRETS[side_of(seat)]
            return [
                Decision(
                    seat, "card", [Option(Action("choose", (c,))) for c in dict.fromkeys(hand)], len(hand)
                )
            ]
        if state.step == "cheer":
            answers = [Option(Action("pass")), Option(Action("choose", ("cheer",)))]
            return [Decision(seats[(state.seat + 1) % len(seats)], "cheer", answers)]
        moves = [
            Option(Action("move", (pawn, str(square))), (pawn,))
            for pawn in "AB"
            for square in range(1, SQUARES + 1)
            if state.pawns.get(pawn) != square
        ]
        return [Decision(seat, "move", [*moves, Option(Action("end"), commits=True)])]

    def apply(self, state, seat, action, chance):
        if state.step == "cheer":
            return self._hand_over(state, [Did(f"{seat} answered")])
        if state.step == "card":
            state.step, state.card = "move", action.args[0]
            return [Did(f"{seat} chose {state.card}", audience=(seat,))]
        if action.verb == "move":
            if action.args[1] == "13":
                raise ZeroDivisionError(f"unlucky, holding {SECRETS[side_of(seat)]}")
            state.pawns[action.args[0]] = int(action.args[1])
            return [Did(f"{seat} moved {' to '.join(action.args)}")]
        roll = state.course.dice.pop(0) if state.course.dice else chance.pick(range(1, 7), "die")
        state.points[side_of(seat)] += roll
        events = [Did(f"{seat} rolled {roll}")]
        if roll == 6:
            state.step = "cheer"
            return events
        return self._hand_over(state, events)

    def _hand_over(self, state, events):
        state.seat, state.turn, state.step = (
            (state.seat + 1) % len(state.course.seats),
            state.turn + 1,
            "card",
        )
        return events

    def explain(self, state, seat, action):
        return Refused(
            phrase(
                "{action} is no move; you hold {hand}.",
                action=str(action),
                hand=tuple(SECRETS[side_of(seat)]),
            ),
            "TOY-1",
        )

    def view(self, state, seat, *, aloud=False):
        hand = SECRETS[side_of(seat)] if seat and not aloud else []
        return Seen(state.turn, dict(state.points), dict(state.pawns), hand)

    def turn(self, state):
        return state.turn

    def result(self, state):
        return next(
            (Result(side) for side, points in state.points.items() if points >= state.course.goal), None
        )

    def adjust(self, state, words, chance):
        if len(words) != 2 or words[0] not in state.points or not words[1].isdigit():
            raise Refused(phrase("Name a side and its points."))
        state.points[words[0]] = int(words[1])
        return [Did(f"{words[0]} now has {words[1]}")]

    def standing_orders(self, state, seat):
        return [
            StandingOrder("six", phrase("On a six"), {"ask": phrase("Ask me"), "pass": phrase("Pass")}, "ask")
        ]

    def automatic(self, state, decision, orders):
        return Action("pass") if decision.kind == "cheer" and orders.get("six") == "pass" else None

    def builtin(self):
        return {
            "sprint": Course("The Sprint", ["red", "blue"], dice=[5, 1, 5]),
            "marathon": Course("Marathon", ["red", "blue"], goal=10_000, dice=[1] * 40),
            "gamble": Course("Gamble", ["red", "blue"], goal=10_000),
            "sixes": Course("Sixes", ["red", "blue"], goal=100, dice=[6] * 9),
            "relay": Course("Relay", ["red", "blue", "red2", "blue2"], goal=100, dice=[1] * 40),
        }

    def recognises(self, document):
        return "course" in document

    def read(self, data, name="", find=None):
        try:
            return msgspec.convert(read_document(data)[1]["course"], Course)
        except msgspec.ValidationError as error:
            raise BadFile(phrase("{cause}", cause=str(error))) from None

    def score(self, state):
        return {side: (points,) for side, points in state.points.items()}

    def agents(self):
        return {"computer": Finisher}


class ToySheet(Sheet, frozen=True):
    kind: ClassVar[str] = "toy"
    seen: Seen

    def draw(self):
        return Image.new("RGB", (120, 80), (self.seen.turn * 40 % 256, 90, 90))


class Finisher(RandomAgent):
    def choose(self, view, decision):
        return decision.options[-1].action

    def reason(self, view, decision, action):
        return phrase("It is the last on the list.")


class ToyPresenter(Presenter):
    rules = ToyRules()
    title = phrase("Toy Race")
    campaigns = TourPresenter()

    def scenario_title(self, scenario, say):
        return scenario.name

    def blurb(self, scenario, say):
        return f"to {scenario.goal}"

    def not_enforced(self, scenario, say):
        return []

    def briefing(self, scenario, choices, say):
        return Scene(title=scenario.name, text=f"First to {scenario.goal}.")

    def narrate(self, events, view, say):
        return [event.what for event in events]

    def turn_report(self, view, events, say):
        return Scene(
            text="\n".join(self.narrate(events, view, say)), picture=Picture.of(ToySheet(view), "track")
        )

    def panel(self, view, menu, events, say):
        return self.turn_report(view, events, say)

    def hand(self, view, say):
        return Scene(text="\n".join(view.hand), data={"cards": view.hand})

    def map(self, view, words, say):
        return self.turn_report(view, [], say)

    def map_text(self, view, say):
        return str(view.pawns)

    def status(self, view, say):
        return str(view.points)

    def sight(self, view, words, say):
        return Scene(text="clear", data={"sight": True})

    def summary(self, view):
        return {"points": view.points, "pawns": view.pawns}

    def side_name(self, side):
        return phrase("{side}", side=side.title())

    def luck(self, events, say):
        return [f"{sum('rolled' in event.what for event in events)} dice"]

    def topics(self):
        return [Topic(phrase("Pawn"), phrase("Pieces"), lambda say: Scene(text="It races."), ["TOY-1"])]

    def option_label(self, view, menu, option, say):
        return " ".join(option.action.args) or option.action.verb

    def branch_label(self, view, menu, path, say):
        return f"Pawn {path[-1]}"


PRESENTER = ToyPresenter()


def play_turn(chat, name, **where):
    """Choose a card and roll."""
    card = chat.do(name, "/options", **where).data["options"][0]
    chat.do(name, card, **where)
    return chat.do(name, "/end", **where)
