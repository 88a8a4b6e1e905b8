"""Trains on their track (T-TRN-3, T-TRN-5). A train's path is that of the piece that leads."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from core.m44.board import Hex, direction
from core.m44.ground.map_facts import MapFacts
from core.m44.movement.routes import Route, Routes
from core.m44.units import Unit


def behind(field: MapFacts, train: Unit) -> list[Hex]:
    if train.car is not None:
        return [at for at in sorted(field.rails.get(train.car, ())) if at != train.at]
    rear = train.rear or 0
    links = sorted(field.rails.get(train.at, ()))
    return [at for at in links if (direction(train.at, at) - rear) % 6 in (5, 0, 1)]


def ahead(field: MapFacts, train: Unit) -> list[Hex]:
    rear = behind(field, train) if train.car is None else [train.car]
    return [at for at in sorted(field.rails.get(train.at, ())) if at not in rear]


def rolled(field: MapFacts, train: Unit, to: Hex) -> Unit:
    """The train after its leading piece has entered `to`."""
    if to in ahead(field, train):
        return replace(
            train, at=to, car=None if train.car is None else train.at, rear=direction(to, train.at)
        )
    if train.car is None:
        return replace(train, at=to, rear=direction(train.at, to))
    return replace(train, at=train.car, car=to, rear=direction(train.car, to))


def without_car(train: Unit) -> Unit:
    """The car's passenger is lost with it (T-TRN-4, T-TRN-6)."""
    return replace(train, car=None, passengers=train.passengers[:1])


@lru_cache(maxsize=64)
def train_routes(field: MapFacts, train: Unit) -> Routes:
    speed = train.kind.move

    def runs(now: Unit, path: tuple[Hex, ...], forward: bool) -> Iterator[Route]:
        for to in ahead(field, now) if forward else behind(field, now):
            route = Route((*path, to), len(path) + 1, spare=len(path) + 1 < speed)
            yield route
            if route.spare:
                yield from runs(rolled(field, now, to), route.path, forward)

    return Routes(field, train.at, [*runs(train, (), True), *runs(train, (), False)])
