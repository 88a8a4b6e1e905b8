"""The turn, its events and the end of the mission."""

from bot.games.fof.wording.hq_events import ENEMY_EFFECTS, FRIENDLY_EFFECTS
from bot.games.fof.wording.names import signed
from bot.games.fof.wording.sentences.register import sentence
from core.engine.phrase import Phrase, counted, phrase
from core.fof import events as e
from core.fof.charts.hq_events import EnemyEvent, FriendlyEvent
from core.fof.charts.terms import US


@sentence.register
def _changed_by_the_players(event: e.SetUpChanged | e.Adjusted) -> Phrase:
    return event.change


@sentence.register
def _turn_began(event: e.TurnBegan) -> Phrase:
    if event.light or event.weather:
        light, weather = signed(event.light), signed(event.weather)
        return phrase(
            "Turn {turn} begins: darkness {light}, weather {weather}.",
            turn=event.turn,
            light=light,
            weather=weather,
        )
    return phrase("Turn {turn} begins.", turn=event.turn)


@sentence.register
def _random_number(event: e.RandomNumber) -> Phrase:
    return phrase("Random draw: {purpose}.", purpose=event.purpose.label)


@sentence.register
def _reshuffled(event: e.Reshuffled) -> Phrase:
    return phrase("The action deck is reshuffled.")


@sentence.register
def _friendly_event(event: e.FriendlyEventChecked) -> Phrase:
    if event.happened is None or event.happened is FriendlyEvent.QUIET:
        return phrase("No word from battalion.")
    effect = FRIENDLY_EFFECTS[event.happened]
    if event.agency:
        effect = phrase("Not to be called this turn: {agency}.", agency=event.agency.label)
    return phrase("📻 Event: {event}. {effect}", event=event.happened.label, effect=effect)


@sentence.register
def _enemy_event(event: e.EnemyEventChecked) -> Phrase:
    if event.happened is None or event.happened is EnemyEvent.QUIET:
        return phrase("No enemy event.")
    return phrase(
        "📻 Enemy event: {event}. {effect}", event=event.happened.label, effect=ENEMY_EFFECTS[event.happened]
    )


@sentence.register
def _tactic_changed(event: e.TacticChanged) -> Phrase:
    return phrase("The enemy's tactic is now {tactic}.", tactic=event.tactic.label)


@sentence.register
def _activity_changed(event: e.ActivityChanged) -> Phrase:
    return phrase("The activity level is now {activity}.", activity=event.activity.label)


@sentence.register
def _awarded(event: e.Awarded) -> Phrase:
    return counted("⭐ {award}: {n} point.", "⭐ {award}: {n} points.", event.points, award=event.award.label)


@sentence.register
def _control_moved(event: e.ControlMoved) -> Phrase:
    return phrase("{control}: now on {card}.", control=event.control.label, card=str(event.at))


@sentence.register
def _control_reached(event: e.ControlReached) -> Phrase:
    return phrase("🚩 The patrol reaches {card}: {control}.", card=str(event.at), control=event.control.label)


@sentence.register
def _broke_through(event: e.BrokeThrough) -> Phrase:
    return counted(
        "⚠️ {n} enemy step breaks through: {total} in all.",
        "⚠️ {n} enemy steps break through: {total} in all.",
        event.steps,
        total=event.total,
    )


@sentence.register
def _mission_ended(event: e.MissionEnded) -> Phrase:
    if event.winner is US:
        return phrase(
            "Mission accomplished. {why} Score: {score}.", why=event.ending.label, score=event.score
        )
    return phrase("The mission has failed. {why} Score: {score}.", why=event.ending.label, score=event.score)
