"""Before a campaign's game: the players take the suggested company, or change it (F-CAM-2, F-CAM-14).

The commander and his leaders work at the same time, each with his own share of the points and steps.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from core.engine.decision import Action, Decision, Option
from core.engine.names import quoted
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.campaign.choices import SHARE, SUGGEST, TAKE_BACK, Change, general_changes, unit_changes
from core.fof.campaign.company import COMMANDERS, Member
from core.fof.campaign.definition import LONGEST_NAME
from core.fof.campaign.deployment import take_the_field
from core.fof.campaign.refit import Refit, settle
from core.fof.campaign.suggestion import suggest
from core.fof.campaign.tour import Interval, Tour
from core.fof.charts.skills import MOST_SKILLS, Skill
from core.fof.charts.terms import ENEMY
from core.fof.events import Ending, MissionEnded, SetUpChanged
from core.fof.orders.menu import no_such_change
from core.fof.previews import Choice, Question
from core.fof.questions import Asker, Options
from core.fof.referee import Referee
from core.fof.seats import LEADERS, seat_for
from core.fof.state import State
from core.fof.steps import Refitting, SetUp

VERB = "refit"
# For the whole company, and for one seat's part of it.
DONE, READY = Action(VERB, ("done",)), Action(VERB, ("ready",))
DECLINE = Action(VERB, ("decline",))
UNITS = "units"


def share_of(seat: str) -> int:
    return LEADERS.get(seat, COMMANDERS)


def opening(tour: Tour) -> Refitting:
    suggest(Refit(tour, COMMANDERS))
    shares = {member.share for member in tour.company.members if tour.chapter.interval is not Interval.START}
    return Refitting(sorted(shares | {COMMANDERS}))


def _tour(state: State) -> Tour:
    assert state.campaign
    return state.campaign


def _changes(tour: Tour, step: Refitting, share: int) -> Iterator[tuple[Member | None, Change]]:
    refit = Refit(tour, share)
    for member in sorted(refit.members, key=lambda member: member.entry.platoon):
        for change in unit_changes(refit, member):
            yield member, change._replace(words=(member.tag, *change.words))
    for change in general_changes(tour, refit, [each for each in step.waiting if each]):
        yield None, change


def _option(member: Member | None, change: Change, share: int, in_hand: str | None) -> Option:
    """The unit that was changed last stands in the first menu, so that several changes need no searching."""
    path, label = change.menu, change.label
    if member and member.tag != in_hand:
        platoon = () if share else (f"p{member.entry.platoon}",)
        path = (UNITS, *platoon, member.tag, *path)
    return Option(Action(VERB, change.words), path, preview=Choice(label, member.tag if member else None))


def _endings(tour: Tour, step: Refitting, share: int) -> tuple[list[Option], list[Option]]:
    """Those for the top of the menu, and those for its foot."""
    if share != COMMANDERS:
        return [Option(READY, preview=Choice(phrase("My platoon is ready")))], []
    last = []
    if len(step.waiting) > 1:
        last.append(Option(READY, preview=Choice(phrase("Let the leaders finish"))))
    if tour.chapter.interval is Interval.ATTEMPTS:
        last.append(Option(DECLINE, commits=True, preview=Choice(phrase("Do not try again"))))
    return [Option(DONE, preview=Choice(phrase("✅ Go with this company")))], last


class Rebuilding(Asker[Refitting]):
    def question(self, step: Refitting) -> Question:
        return Question.REFIT

    def prompt(self, state: State, step: Refitting) -> Phrase:
        if step.in_hand or _tour(state).chapter.interval is Interval.START:
            return phrase("This is your company. Go with it, or change it first.")
        return phrase("The suggestion is in place. Go with it, or change it first.")

    def options(self, state: State, step: Refitting) -> Options:
        tour, options = _tour(state), {}
        for share in step.waiting:
            first, last = _endings(tour, step, share)
            changes = [_option(*each, share, step.in_hand.get(share)) for each in _changes(tour, step, share)]
            options[seat_for(share)] = [*first, *sorted(changes, key=_place_in_menu), *last]
        return options

    def answer(self, referee: Referee, step: Refitting, seat: str, action: Action) -> None:
        state, share = referee.state, share_of(seat)
        tour = _tour(state)
        if action == DECLINE:
            state.winner = ENEMY
            referee.tell(MissionEnded(ENEMY, Ending.DECLINED, 0))
            return
        if action in (DONE, READY):
            step.waiting = [each for each in step.waiting if action == READY and each != share]
        else:
            member, change = next(
                each for each in _changes(tour, step, share) if each[1].words == action.args
            )
            change.make()
            step.in_hand[share] = member.tag if member else ""
            told = phrase("{subject}: {change}", subject=member.tag, change=change.label) if member else None
            referee.tell(SetUpChanged(told or change.label))
        if step.waiting:
            referee.then(step)
        else:
            finish(tour)
            take_the_field(state, tour)
            referee.then(SetUp())

    def explain(self, state: State, step: Refitting, seat: str, action: Action) -> Refused:
        tour, share = _tour(state), share_of(seat)
        if action.verb != VERB:
            ending = str(READY if share else DONE)
            return Refused(phrase("First settle the company: {command}", command=ending), "F-CAM-2")
        member = tour.company.member(action.args[0]) if action.args else None
        if member and share not in (COMMANDERS, member.share):
            return Refused(phrase("Each leader rebuilds only his own platoon."), "F-CAM-14")
        if member and (refusal := _why_not(Refit(tour, share), member, action.args[1:])):
            return refusal
        if action.args == (SUGGEST,):
            return Refused(phrase("Nothing that is left would improve the company."), "F-CAM-2")
        listed = [option.action.args for option in self.options(state, step)[seat]]
        return no_such_change(listed, action.args, "F-CAM-2")


def without_leaders(decision: Decision) -> Decision:
    """The commander's, when he plays every platoon himself: he has nobody to wait for or to share with."""

    def needs_a_leader(action: Action) -> bool:
        return action == READY or (action.args[0] == SHARE and action.args[-1] != TAKE_BACK)

    return replace(decision, options=[one for one in decision.options if not needs_a_leader(one.action)])


def _place_in_menu(option: Option) -> int:
    assert isinstance(option.preview, Choice)
    return 2 if option.preview.unit is None else int(option.path[:1] == (UNITS,))


def _why_not(refit: Refit, member: Member, what: Sequence[str]) -> Refused | None:
    promoting = "promote" in what
    # A skill that is misspelt gets the list of those on sale, if there are any.
    named = [skill for skill in Skill if skill in what] or Skill
    buying = "buy" in what and not any(refit.may_buy(member, skill) for skill in named)
    if (promoting or buying) and member.stayed_behind:
        return Refused(phrase("A patrol's points are only for those who went."), "F-CAM-10")
    if promoting and not refit.promotable(member):
        reason = phrase(
            "{unit} has no step to promote. A step rises one level at a time, a replacement not at once, "
            "and an HQ that was rebuilt during a mission only after it.",
            unit=member.tag,
        )
        return Refused(reason, "F-CAM-4")
    if promoting:
        reason = phrase(
            "A step costs 1 point to Line and 3 to Veteran, and enough must rise to lift the unit. "
            "Points left: {points}.",
            points=refit.points,
        )
        return Refused(reason, "F-CAM-4")
    if buying:
        reason = phrase(
            "Only an HQ or staff has skills, {most} at most, while points and markers last. "
            "Points left: {points}.",
            most=MOST_SKILLS,
            points=refit.points,
        )
        return Refused(reason, "F-CAM-5")
    if "add" in what and (len(member.men) == member.full or not refit.pool):
        return Refused(phrase("That takes a spare step, and a unit that has lost one."), "F-CAM-2")
    if "remove" in what and not any(refit.may_remove(member, man) for man in member.men):
        reason = phrase("A unit's own steps can be moved only between missions, and an HQ's never.")
        return Refused(reason, "F-CAM-2")
    if {"reserve", "all_reserve"} & {*what} and not refit.chapter.reserves:
        return Refused(phrase("This mission needs the whole company."), "F-CAM-13")
    return None


def finish(tour: Tour) -> None:
    """With nobody to take the field there would be no game, so the suggestion then stands."""
    if not any(member.fit and not member.in_reserve for member in tour.company.members):
        for share in range(1, len(tour.company.points)):
            theirs = Refit(tour, share)
            theirs.hand_over(COMMANDERS, theirs.points, *theirs.pool)
        refit = Refit(tour, COMMANDERS)
        refit.clear()
        suggest(refit)
    settle(tour)


def give_name(referee: Referee, tag: str, name: str) -> None:
    """A name changes nothing in play, so it can be given at any time."""
    tour = referee.state.campaign
    member = tour.company.member(tag) if tour else None
    if member is None:
        raise Refused(phrase('The roster has no unit "{typed}".', typed=quoted(tag)), "F-CAM-14")
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Refused(
            phrase("A name has 1 to {most} characters, on one line.", most=LONGEST_NAME), "F-CAM-14"
        )
    member.name = name
    referee.tell(SetUpChanged(phrase("{unit} is now called {name}.", unit=tag, name=name)))
