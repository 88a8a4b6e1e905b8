"""Before turn 1: the player takes the suggested set-up, or changes it one subject at a time."""

from core.engine.decision import Action, Option
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused
from core.fof.campaign.fieldworks import dig_the_rest
from core.fof.charts.terms import US, Control
from core.fof.events import SetUpChanged
from core.fof.orders.menu import no_such_change
from core.fof.preparation.edits import edits, subjects
from core.fof.previews import Choice, Question
from core.fof.questions import PASS, Asker, Options
from core.fof.referee import Referee
from core.fof.seats import COMMANDER
from core.fof.sequence.clean_up import begin_turn
from core.fof.state import State
from core.fof.steps import SetUp

START = Action("start_game")


def _subject_name(state: State, subject: str) -> Phrase | str:
    return subject if state.tagged(subject) else subjects(state)[subject]


def start(referee: Referee) -> None:
    state = referee.state
    if outpost := state.controls.get(Control.OUTPOST):
        state.map[outpost].contacts, state.map[outpost].began_with = [], None
    dig_the_rest(state)
    state.roster = state.present_roster()
    begin_turn(referee)


class SettingUp(Asker[SetUp]):
    def question(self, step: SetUp) -> Question:
        return Question.SET_UP

    def prompt(self, state: State, step: SetUp) -> Phrase:
        if step.subject:
            return phrase("{subject}: what would you change?", subject=_subject_name(state, step.subject))
        return phrase("The suggested set-up is in place. Start, or change it first.")

    def options(self, state: State, step: SetUp) -> Options:
        options = [Option(START, commits=True, preview=Choice(phrase("Start the mission")))]
        if step.subject:
            options += [
                Option(
                    Action("setup", (step.subject, *edit.words)),
                    edit.words[:-1],
                    preview=Choice(edit.label, at=edit.at),
                )
                for edit in edits(state, step.subject)
            ]
            options.append(Option(PASS, preview=Choice(phrase("Change something else"))))
        else:
            options += [
                Option(Action("setup", (word,)), preview=Choice(name))
                for word, name in subjects(state).items()
            ]
            options += [
                Option(
                    Action("setup", (unit.tag,)),
                    ("units",),
                    preview=Choice(
                        phrase("{tag} {kind}", tag=unit.tag, kind=unit.type.name), unit.tag, unit.at
                    ),
                )
                for unit in state.side(US)
            ]
        return {COMMANDER: options}

    def answer(self, referee: Referee, step: SetUp, seat: str, action: Action) -> None:
        state = referee.state
        if action == START:
            start(referee)
            return
        subject = action.args[0] if action.args else ""
        if step.subject and subject:
            edit = next(edit for edit in edits(state, subject) if edit.words == action.args[1:])
            change = phrase("{subject}: {change}", subject=_subject_name(state, subject), change=edit.label)
            referee.tell(SetUpChanged(change))
            edit.make()
        referee.then(SetUp(subject))

    def explain(self, state: State, step: SetUp, seat: str, action: Action) -> Refused:
        subject = action.args[0] if action.verb == "setup" and action.args else ""
        if not subject:
            return Refused(
                phrase("The mission has not begun. Type /start_game, or /setup to change the set-up.")
            )
        known = [*subjects(state), *(unit.tag for unit in state.side(US))]
        if subject not in known:
            return Refused(
                phrase("The set-up has no such part. Choose from: {parts}.", parts=tuple(known)), "F-MIS-1"
            )
        if subject != step.subject:
            first = "/pass" if step.subject else f"/setup {subject}"
            return Refused(
                phrase("The set-up is changed one part at a time. First type {command}", command=first)
            )
        return no_such_change([edit.words for edit in edits(state, subject)], action.args[1:], "F-MIS-1")
