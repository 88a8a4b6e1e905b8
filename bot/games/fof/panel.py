"""The table's message and the panel: what happened, what is asked, and the map to go with it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.chat import Button
from bot.games.fof.catches import taking_part, warnings
from bot.games.fof.labels import circled
from bot.games.fof.maps import map_picture
from bot.games.fof.menus import orders_of, set_up_subject
from bot.games.fof.overlays import aftermath, offered
from bot.games.fof.wording import names, position
from bot.games.fof.wording.glossary import ORDERS
from bot.games.fof.wording.report import just_now, report
from bot.games.fof.wording.sentences import sentence
from bot.games.presenter import Menu, Scene
from bot.narration.language import Say
from bot.narration.layout import paragraphs
from core.engine.event import Event
from core.engine.phrase import Phrase, phrase
from core.engine.planning import ASIDES
from core.fof.charts.orders import OrderKind
from core.fof.charts.phases import Section
from core.fof.events import Happened, LeaderDown, MissionEnded, Requested, TurnBegan
from core.fof.mission import in_language
from core.fof.previews import Question
from core.fof.seats import LEADERS
from core.fof.view import ImpulseView, UnitView, View

TABLE_ROOM = 750
PANEL_ROOM = 900
# However long the question and the tips, the news keeps this much.
_LEAST_NEWS = 240


def turn_scene(view: View, events: Sequence[Event], say: Say) -> Scene:
    mid_turn = events and not any(isinstance(event, TurnBegan | MissionEnded) for event in events)
    under_way = view.phase is not Section.SET_UP and not view.winner
    goals = [] if under_way and mid_turn else position.goals(view, say, open_only=under_way)
    conditions = [] if view.winner else [say(position.conditions(view))]
    news, state = report(events, view, say, TABLE_ROOM), "\n".join((*conditions, *goals))
    if len(news) + len(state) + 2 > TABLE_ROOM:
        # The goals seldom change, and /status has them.
        state = "\n".join(conditions)
        news = report(events, view, say, TABLE_ROOM - len(state) - 2)
    return Scene(
        title=f"{position.mission_title(view.mission, say)} · {say(position.where_we_are(view))}",
        text=paragraphs(news, state),
        picture=map_picture(view, say, aftermath(events)),
        buttons=_details_button(view, events, say),
    )


def panel_scene(view: View, menu: Menu | None, events: Sequence[Event], say: Say) -> Scene:
    title = say(position.where_we_are(view))
    if menu and menu.decision.kind == ASIDES:
        return _while_waiting(view, menu, events, say)
    if menu is None:
        picture = map_picture(view, say, aftermath(events))
        news = just_now(events, view, say, TABLE_ROOM)
        return Scene(title=title, text=news, picture=picture, buttons=_details_button(view, events, say))
    unit, kind = _chosen(menu)
    question = "\n".join(_question(view, menu, unit, kind, say))
    under_way = menu.path or (view.impulse and view.impulse.spent)
    asked = _shortened(
        paragraphs(question, "" if under_way else tips(view, say)),
        PANEL_ROOM - (_LEAST_NEWS if events else 0),
    )
    buttons = list(_details_button(view, events, say))
    if menu.decision.kind == Question.ORDERS:
        buttons.append(Button(say(phrase("Why not?")), f"/why {unit}" if unit else "/why"))
    if not events or len(buttons) < 2:
        held = view.unit(unit) if unit else None
        buttons.append(Button(say(phrase("Close-up")), f"/map {held.at}" if held else "/map cards"))
    return Scene(
        title=title,
        text=paragraphs(just_now(events, view, say, PANEL_ROOM - len(asked) - 2), asked),
        picture=map_picture(view, say, offered(view, menu, unit, kind, events)),
        buttons=buttons[:2],
    )


def _while_waiting(view: View, menu: Menu, events: Sequence[Event], say: Say) -> Scene:
    """The panel of a leader who is not awaited."""
    scene, seat = panel_scene(view, None, events, say), menu.decision.seat
    lines = list(_requests(view, say, seat))
    if view.phase is Section.SET_UP:
        unit = view.unit(menu.path[0]) if menu.path else None
        how = phrase("Place your platoon and share out its gear, until the commander starts the mission.")
        lines = [_about(unit, position.particulars(unit, say), say) if unit else say(how)]
    elif all(hq.seat != seat for hq in view.command) and seat in LEADERS:
        lines.insert(0, say(sentence(LeaderDown(LEADERS[seat], lost=True))))
    return replace(scene, text=paragraphs(scene.text, "\n".join(lines)))


def _requests(view: View, say: Say, seat: str) -> Iterator[str]:
    """The commander is shown them all, and a leader his own."""
    mine = (request for request in view.requests if LEADERS.get(seat, request.platoon) == request.platoon)
    return (say(sentence(Requested(request))) for request in mine)


def tips(view: View, say: Say) -> str:
    told = (f"💡 {in_language(tip, say.language)}" for tip in view.tips)
    return _shortened(paragraphs(*told), PANEL_ROOM)


def _chosen(menu: Menu) -> tuple[str | None, OrderKind | None]:
    """The unit and the kind of order that all the options share, if they do."""
    orders = orders_of(menu.options)
    if len(orders) < len(menu.options):
        return None, None
    units, kinds = {order.unit for order in orders}, {order.kind for order in orders}
    return units.pop() if len(units) == 1 else None, kinds.pop() if len(kinds) == 1 else None


def _question(view: View, menu: Menu, tag: str | None, kind: OrderKind | None, say: Say) -> list[str]:
    orders = orders_of(menu.options)
    lines = []
    if view.prompt and menu.decision.kind != Question.ORDERS and not (menu.path and tag):
        lines.append(say(names.in_capitals(view.prompt, view)))
    if menu.decision.kind == Question.SET_UP:
        return lines + _set_up(view, menu, say)
    if view.impulse and menu.decision.kind in (Question.ORDERS, Question.EXHORT):
        lines.append(" ".join(map(say, _commands_left(view.impulse))))
        if (
            view.impulse.hq
            and menu.decision.kind == Question.ORDERS
            and view.impulse.spendable
            and not menu.path
        ):
            lines += map(say, _in_communication(view.impulse))
        if not (menu.path or kind):
            lines += _requests(view, say, menu.decision.seat)
    if unit := view.unit(tag) if tag else None:
        lines.append(_about(unit, say(kind.label) if kind else position.particulars(unit, say), say))
    elif kind:
        lines.append(say(kind.label))
    if kind:
        lines.append(say(ORDERS[kind]))
        lines += taking_part(orders, say)
    lines += warnings(view, menu, say)
    return lines


def _about(unit: UnitView, what: str, say: Say) -> str:
    where = phrase("{unit} on {card}:", unit=names.described(unit), card=f"{unit.at}{unit.cover}")
    return f"{say(where)} {what}"


def _set_up(view: View, menu: Menu, say: Say) -> list[str]:
    """How the part that is being changed stands now."""
    subject = set_up_subject(menu.decision.options)
    if unit := view.unit(subject or ""):
        return [_about(unit, position.particulars(unit, say), say)]
    if subject == "signals":
        return [say(line) for line in position.signal_meanings(view)]
    if subject == "company":
        return []
    return [
        say(phrase("{name}: {what}", name=control.label, what=str(at)))
        for control, at in view.controls.items()
    ] + [
        say(
            phrase(
                "{agency}: registered target on {card}",
                agency=agency.kind.label,
                card=str(agency.target_marker),
            )
        )
        for agency in view.agencies
        if agency.target_marker
    ]


def _commands_left(impulse: ImpulseView) -> Iterator[Phrase]:
    left, beyond = circled(impulse.spendable), impulse.commands - impulse.spendable
    if beyond:
        yield phrase(
            "Commands left: {left}, and {more} over the limit for one impulse.", left=left, more=beyond
        )
    elif not impulse.commands:
        yield phrase("No commands are left.")
    elif impulse.hq is None and impulse.seat in LEADERS:
        yield phrase("Commands left: {left}, for any units of your platoon.", left=left)
    elif impulse.hq is None:
        yield phrase("Commands left: {left}, for any units. None can be saved.", left=left)
    else:
        yield phrase("Commands left: {left}.", left=left)
    if impulse.hq and impulse.would_save < impulse.commands:
        yield phrase("It can save {saved} at most.", saved=impulse.would_save)


def _in_communication(impulse: ImpulseView) -> list[Phrase]:
    others = names.tags(tag for tag in impulse.in_contact if tag != impulse.hq)
    lines = [
        phrase("In communication: {units}.", units=others)
        if others
        else phrase("No other unit is in communication.")
    ]
    if impulse.left_out:
        lines.append(phrase("Left out of platoon orders: {units}.", units=names.tags(impulse.left_out)))
    return lines


def _details_button(view: View, events: Sequence[Event], say: Say) -> tuple[Button, ...]:
    """It opens where the news begins."""
    turn = view.turn - sum(isinstance(event, TurnBegan) for event in events)
    for event in events:
        if isinstance(event, TurnBegan):
            turn += 1
        elif isinstance(event, Happened) and event.phase is not Section.SET_UP:
            return (Button(say(phrase("Details")), f"/details {turn} {event.phase}"),)
    return ()


def _shortened(text: str, room: int) -> str:
    """A mission's tips are a player's own words, and can be of any length."""
    return text if len(text) <= room else text[: room - 1].rstrip() + "…"
