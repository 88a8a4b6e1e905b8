"""What `fieldpost selfplay fof --report` counts."""

from collections import Counter
from collections.abc import Iterable, Iterator

from core.engine.event import Event
from core.fof.charts.hierarchies import ROWS, SPECIAL, EnemyAction
from core.fof.charts.hq_events import EnemyEvent, FriendlyEvent
from core.fof.charts.orders import OrderKind
from core.fof.events import EnemyActed, EnemyEventChecked, FriendlyEventChecked, OrderGiven, PackagePlaced
from core.fof.mission import Mission


def occurrences(mission: Mission, events: Iterable[Event]) -> Counter[tuple[str, str]]:
    possible: dict[str, Iterable[str]] = {
        "actions": OrderKind,
        "friendly events": FriendlyEvent,
        "enemy events": EnemyEvent,
        "packages": mission.packages,
        "hierarchy rows": [*ROWS, SPECIAL],
        "enemy actions": [action.name.lower() for action in EnemyAction],
    }
    counts = Counter({(heading, str(name)): 0 for heading, names in possible.items() for name in names})
    counts.update(key for event in events for key in _counted(event))
    return counts


def _counted(event: Event) -> Iterator[tuple[str, str]]:
    match event:
        case OrderGiven():
            yield "actions", str(event.kind)
        case FriendlyEventChecked() if event.happened:
            yield "friendly events", str(event.happened)
        case EnemyEventChecked() if event.happened:
            yield "enemy events", str(event.happened)
        case PackagePlaced():
            yield "packages", event.package
        case EnemyActed():
            yield "hierarchy rows", event.row
            yield "enemy actions", event.action.name.lower()
