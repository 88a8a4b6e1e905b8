"""3.3 Friendly Command Phase: the activation segment, then the initiative segment."""

from collections.abc import Mapping, Sequence

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.campaign.using_skills import extra_initiative
from core.fof.charts import readings
from core.fof.charts.awards import Award
from core.fof.charts.hq_events import LEVIES
from core.fof.charts.phases import Section
from core.fof.charts.readings import Drawn, Face
from core.fof.charts.terms import Activity, MissionType, Term
from core.fof.charts.units import STAFF, Kind, Rank
from core.fof.command.chain import headquarters
from core.fof.command.communication import why_battalion_is_silent
from core.fof.command.messengers import deliver_runners
from core.fof.events import ActivationFailed, HqActivated, ImpulseBegan
from core.fof.fire.ncm import fire_on
from core.fof.orders.impulse import begin_staff_initiative, end_impulse, pay
from core.fof.previews import Choice, Question
from core.fof.questions import END, PASS, Asker, Options, passing
from core.fof.referee import Referee
from core.fof.seats import COMMANDER
from core.fof.standing_orders import STAFF as STAFF_ORDER
from core.fof.standing_orders import setting
from core.fof.state import State
from core.fof.steps import ChooseImpulse, Impulse, NextImpulse, RunSection
from core.fof.units.unit import Unit

# Who has an impulse in each section, and whether it must have been activated.
_TURNS = {
    Section.CO_ACTIVATED: ((Rank.COMPANY,), True),
    Section.PLATOONS_ACTIVATED: ((Rank.PLATOON, *STAFF), True),
    Section.CO_INITIATIVE: ((Rank.COMPANY,), False),
    Section.PLATOON_INITIATIVE: ((Rank.PLATOON,), False),
    Section.STAFF_INITIATIVE: (STAFF, False),
}


def battalion_hq_impulse(referee: Referee) -> None:
    """F-3.3.1a."""
    state = referee.state
    if battalion := state.first(Kind.BATTALION_HQ):
        most = readings.spend_limit(limited_visibility=state.limited_visibility)
        _open(referee, _begin(referee, battalion, most))
    elif co := state.first(Kind.CO_HQ):
        if refusal := why_battalion_is_silent(state, co):
            referee.tell(ActivationFailed(refusal.reason))
        else:
            co.activated = True
            referee.tell(HqActivated(co.who))


def platoon_and_staff_impulses(referee: Referee) -> None:
    """F-3.3.1c."""
    deliver_runners(referee)
    hq_impulses(referee)


def hq_impulses(referee: Referee) -> None:
    """F-3.3.1b, F-3.3.1c and F-3.3.2a to F-3.3.2c: one impulse for each HQ whose section this is."""
    waiting = _waiting(referee.state)
    if len(waiting) == 1:
        _open(referee, _draw_commands(referee, waiting[0]))
    elif waiting and referee.state.section is Section.STAFF_INITIATIVE:
        referee.then(begin_staff_initiative(referee, waiting[0]), NextImpulse())
    elif waiting:
        referee.then(ChooseImpulse(), NextImpulse())


def general_initiative_impulse(referee: Referee) -> None:
    """F-3.3.2d. At the together pace, the leaders' impulses have been left until just before it."""
    if leaders := _waiting(referee.state, leaders=True):
        referee.then(RunSection(Section.GENERAL_INITIATIVE))
        referee.state.section = min(map(_section_of, leaders))
        if len(leaders) == 1:
            _open(referee, _draw_commands(referee, leaders[0]))
        else:
            referee.then(ChooseImpulse(leaders=True))
        return
    (card,) = referee.draw(1, "general initiative")
    commands = readings.general_initiative(card, patrol=referee.state.mission.type is MissionType.PATROL)
    referee.tell(ImpulseBegan(None, commands, cards=(Drawn(card.number, Face.INITIATIVE, card.initiative),)))
    _open(referee, Impulse(None, commands))


def _waiting(state: State, *, leaders: bool = False) -> list[Unit]:
    """Those whose section this is, or else the `leaders` who play together (F-PACE-1)."""
    idle = (hq for hq in headquarters(state) if not hq.done)
    due = [hq for hq in idle if (state.mission.together and hq.seat != COMMANDER) == leaders]
    if leaders:
        return due
    ranks, activated = _TURNS[state.section]
    return [hq for hq in due if hq.rank in ranks and (hq.activated or not activated)]


def _section_of(leader: Unit) -> Section:
    return Section.PLATOONS_ACTIVATED if leader.activated else Section.PLATOON_INITIATIVE


def _draw_commands(referee: Referee, hq: Unit) -> Impulse:
    state = referee.state
    if state.section is Section.STAFF_INITIATIVE:
        return begin_staff_initiative(referee, hq)
    activated = _TURNS[state.section][1]
    modifiers = readings.command_modifiers(
        hq.experience,
        pinned=hq.pinned,
        in_cover=hq.cover is not None,
        no_contact=state.activity is Activity.NO_CONTACT,
        fire=[fire.vof for fire in fire_on(state, hq)],
    )
    (card,) = referee.draw(1, "commands")
    face, number = (Face.ACTIVATED, card.activated) if activated else (Face.INITIATIVE, card.initiative)
    received = readings.commands(card, modifiers, activated=activated)
    return _begin(referee, hq, received, modifiers, (Drawn(card.number, face, number),))


def _begin(
    referee: Referee, hq: Unit, received: int, modifiers: tuple[Term, ...] = (), cards: tuple[Drawn, ...] = ()
) -> Impulse:
    event = referee.state.event
    impulse = Impulse(hq.id, hq.saved + received)
    levy = LEVIES.get(event.kind, 0) if event and hq.rank is Rank.COMPANY else 0
    taken = min(levy, impulse.commands)
    referee.tell(ImpulseBegan(hq.who, received, modifiers, hq.saved, taken, cards=cards))
    pay(impulse, taken)
    if levy and taken == levy:
        referee.award(Award.TASK)
    hq.saved, hq.done = 0, True
    return impulse


def _open(referee: Referee, impulse: Impulse) -> None:
    """With no commands at all there is no prompt (F-OPEN-8)."""
    if impulse.commands or extra_initiative(referee.state, impulse):
        referee.then(impulse)
    else:
        end_impulse(referee, impulse)


class WhoIsNext(Asker[ChooseImpulse]):
    """Every seat with an HQ waiting is asked, and the first to answer plays that impulse."""

    def question(self, step: ChooseImpulse) -> Question:
        return Question.NEXT_IMPULSE

    def prompt(self, state: State, step: ChooseImpulse) -> Phrase:
        hqs = tuple(hq.tag for hq in _waiting(state, leaders=step.leaders))
        if step.leaders:
            return phrase("These may go now, in any order: {hqs}.", hqs=hqs)
        return phrase("Who goes next: {hqs}?", hqs=hqs)

    def options(self, state: State, step: ChooseImpulse) -> Options:
        options: Options = {}
        waiting = _waiting(state, leaders=step.leaders)
        for hq in waiting:
            preview = Choice(phrase("Play {hq}", hq=hq.tag), hq.tag, hq.at)
            options.setdefault(hq.seat, []).append(
                Option(Action("impulse", (hq.tag,)), commits=True, preview=preview)
            )
        if state.section is Section.STAFF_INITIATIVE:
            # Only a game stored by release 0.1.0 can be waiting here.
            options[COMMANDER].append(passing(phrase("Staff save their commands")))
        elif {hq.rank in STAFF for hq in waiting if hq.seat == COMMANDER} == {True}:
            saving = Choice(phrase("Staff save their commands"))
            options[COMMANDER].append(Option(END, commits=True, preview=saving))
        return options

    def answer(self, referee: Referee, step: ChooseImpulse, seat: str, action: Action) -> None:
        for hq in _waiting(referee.state, leaders=step.leaders):
            if action in (PASS, END) and hq.seat == seat:
                end_impulse(referee, _draw_commands(referee, hq))
            elif action.args == (hq.tag,):
                if step.leaders:
                    referee.state.section = _section_of(hq)
                _open(referee, _draw_commands(referee, hq))

    def explain(self, state: State, step: ChooseImpulse, seat: str, action: Action) -> Refused:
        own = tuple(f"/impulse {hq.tag}" for hq in _waiting(state, leaders=step.leaders) if hq.seat == seat)
        return Refused(phrase("First begin an impulse: {commands}.", commands=own), f"F-{state.section}")

    def standing(self, state: State, options: Sequence[Option], orders: Mapping[str, str]) -> Action | None:
        return (
            PASS
            if state.section is Section.STAFF_INITIATIVE and setting(STAFF_ORDER, orders) == "save"
            else None
        )
