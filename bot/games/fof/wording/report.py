"""The short report: a turn told in order. What matters least is left to Details, if it does not all fit."""

from collections.abc import Iterator, Mapping, Sequence

from bot.games.fof.wording import names
from bot.games.fof.wording.news import NO_EVENT, News, Weight, news
from bot.games.fof.wording.sentences import sentence
from bot.narration.language import Say
from core.engine.event import Event
from core.engine.phrase import Phrase, counted, phrase
from core.fof import events as e
from core.fof.charts.orders import OrderKind
from core.fof.view import View

# Too slight for a panel. The log and Details have them.
_SLIGHT = (
    e.RandomNumber,
    e.Reshuffled,
    e.ImpulseEnded,
    e.CoverRevealed,
    e.TerrainRevealed,
    e.TurnBegan,
    e.ActivityChanged,
)
# Pins, threats and orders no longer matter then.
_AT_THE_END = (Weight.ENDING, Weight.CONTACT, Weight.HIT, Weight.OBJECTIVE)


def report(events: Sequence[Event], view: View, say: Say, room: int) -> str:
    told = (one for one in news(events, view) if not view.winner or one.weight in _AT_THE_END)
    story = list(dict.fromkeys(told))
    words = {one: say(one.words) for one in story}
    weightiest = sorted(story, key=lambda one: one.weight)
    for kept in range(len(story), -1, -1):
        lines = list(_dated([one for one in story if one in weightiest[:kept]], words, view, say))
        if left := len(story) - kept:
            lines.append(
                say(counted("… and {n} more line in Details.", "… and {n} more lines in Details.", left))
            )
        if len(text := "\n".join(lines)) <= room:
            return text
    return ""


def _dated(story: Sequence[News], words: Mapping[News, str], view: View, say: Say) -> Iterator[str]:
    """The title names the present turn, so news of any other stands under a heading of its own."""
    turn = view.turn
    for one in story:
        if one.turn != turn:
            turn = one.turn
            yield f"— {say(phrase('Turn {turn}', turn=turn))} —"
        yield words[one]


def just_now(events: Sequence[Event], view: View, say: Say, room: int) -> str:
    """What one tap did, in order and with the cards of its attempts. If that is a lot, the report."""
    if not events:
        return ""
    lines = [say(names.in_capitals(words, view)) for words in _in_order(events)]
    told = "\n".join(dict.fromkeys(lines))
    if len(told) <= room and not any(map(_ends_a_turn, events)):
        return told
    draw = say(sentence(events[-1])) if isinstance(events[-1], e.ImpulseBegan) else ""
    return f"{report(events, view, say, room - len(draw) - 2)}\n\n{draw}".strip()


def _ends_a_turn(event: Event) -> bool:
    return isinstance(event, e.MissionEnded) or (isinstance(event, e.TurnBegan) and event.turn > 1)


def _in_order(events: Sequence[Event]) -> Iterator[Phrase]:
    orders = [event for event in events if isinstance(event, e.OrderGiven)]
    ordered = {tag for order in orders for tag in order.members}
    sheltered = {event.unit.tag for event in events if isinstance(event, e.CoverFound)}
    infiltrating = any(isinstance(event, e.Attempted) for event in events)
    for event in events:
        match event:
            case e.FriendlyEventChecked() | e.EnemyEventChecked() if event.happened in NO_EVENT:
                pass
            case e.OrderGiven(kind=OrderKind.MOVE | OrderKind.MOVE_WITHIN | OrderKind.DRIVE):
                pass
            case e.Moved(unit=unit) if unit.tag in ordered and not infiltrating:
                pass
            case e.Moved(unit=unit) if unit.tag in sheltered:
                pass
            case e.HqActivated(by=by) if by and orders:
                pass
            case e.Attempted():
                alone = not ordered and [order.unit.tag for order in orders] == [event.unit.tag]
                yield _attempt(event, as_ordered=alone)
            case _ if not isinstance(event, _SLIGHT):
                yield sentence(event)


def _attempt(event: e.Attempted, *, as_ordered: bool) -> Phrase:
    """Right under its order, the unit and the action need not be named again."""
    outcome = sentence(event)
    if as_ordered and not event.jammed:
        outcome = phrase("✅ It succeeds.") if event.success else phrase("❌ It fails.")
    if not event.cards:
        return outcome
    cards = tuple(drawn.label for drawn in event.cards)
    return phrase(
        "{attempt} Needed: {mark}. Drawn: {cards}.", attempt=outcome, mark=event.wanted.label, cards=cards
    )
