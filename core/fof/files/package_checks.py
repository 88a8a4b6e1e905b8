"""Refusing packages that could not be placed (F-PKG-1, F-MIS-8)."""

from msgspec.structs import asdict, replace

from core.engine.names import quoted
from core.engine.phrase import phrase
from core.fof.charts.agencies import ENEMY_VOF
from core.fof.charts.packages import NOTHING, Package, Placement
from core.fof.charts.terms import Vof
from core.fof.charts.units import Kind
from core.fof.files.problems import Problems, between, one_of
from core.fof.files.theatre_checks import enemy_assets
from core.fof.mission import Mission


def package_problems(mission: Mission, *, needs_counters: bool) -> Problems:
    """A theatre may hold packages whose counters only some of its missions add."""
    for name, package in mission.enemy.packages.items():
        place = f"enemy.packages.{quoted(name)}"
        if name == NOTHING:
            yield place, phrase("the rules for this one cannot be changed. Give your own another name.")
        yield from _package(mission, name, package, place)
        for number, placement in enumerate(package.units, 1):
            where = f"{place}.units[{number}]"
            if not placement.kinds or (
                needs_counters and not any(map(mission.enemy.pool.get, placement.kinds))
            ):
                yield f"{where}.kinds", phrase("the enemy pool has no such counter.")
            else:
                yield from _placement(mission, placement, where)


def unusable_packages(mission: Mission) -> Problems:
    """A theatre that has its own pool must not be left with tables that call for Normandy's counters."""
    packages, pool = mission.packages, mission.enemy.pool

    def usable(name: str) -> bool:
        forms = [packages[form] for form in packages[name].forms] or [packages[name]]
        return any(all(pool.keys() & set(unit.kinds) for unit in form.units) for form in forms)

    for column, names in asdict(mission.enemy.table).items():
        if lacking := tuple(name for name in dict.fromkeys(names) if not usable(name)):
            yield (
                f"enemy.table.{column}",
                phrase(
                    "the pool has no counters for: {packages}. Choose from: {words}.",
                    packages=lacking,
                    words=tuple(name for name in packages if usable(name)),
                ),
            )


def _package(mission: Mission, name: str, package: Package, place: str) -> Problems:
    if package.forms and replace(package, forms=(), extra=(), title={}) != Package():
        yield f"{place}.forms", phrase("a package with forms takes its units and fire from them alone.")
    elif not (package.forms or package.units or package.mines or package.incoming or package.flare):
        yield place, phrase("the package is empty.")
    if len(package.units) > 4:
        yield place, phrase("a package has four units at most.")
    if package.units and package.units[0].beside:
        yield f"{place}.units[1].beside", phrase("the first unit has nobody to stand beside.")
    yield from one_of(f"{place}.incoming", [package.incoming] if package.incoming else [], ENEMY_VOF)
    if package.vof is not None:
        yield from between(f"{place}.vof", package.vof, -9, 0)
        if not package.incoming:
            yield f"{place}.vof", phrase("only a package with incoming fire has this.")
    # Neither list may lead back to where it began.
    everything = mission.packages
    plain = [other for other, each in everything.items() if not (each.forms or each.extra)]
    yield from one_of(
        f"{place}.forms", package.forms, [other for other, each in everything.items() if not each.forms]
    )
    yield from one_of(f"{place}.extra", package.extra, [NOTHING, *plain])
    theatres = mission.theatre.packages.values()
    if any(
        (package.forms and name in each.forms) or (name not in plain and name in each.extra)
        for each in theatres
    ):
        yield place, phrase("the theatre draws on this package, so it cannot have forms or extras.")


def _placement(mission: Mission, placement: Placement, place: str) -> Problems:
    rows = [mission.theatre.unit_type(word) for word in placement.kinds]
    yield from between(
        place, [placement.point_blank, placement.close, placement.point_blank + placement.close], 0, 5
    )
    if placement.beside and (placement.point_blank or placement.close):
        yield f"{place}.beside", phrase("a unit beside another draws no range of its own.")
    cover = mission.theatre.cover_type(placement.cover) if placement.cover else None
    if cover and cover.capacity:
        if any((placement.steps or row.steps) > cover.capacity for row in rows):
            yield f"{place}.cover", phrase("that cover holds only {steps} steps.", steps=cover.capacity)
        if placement.point_blank and not cover.deep:
            yield f"{place}.cover", phrase("a bunker or pillbox cannot fire at point blank.")
    if placement.steps is not None:
        least = max(row.steps if row.vehicle else min(2, row.steps) for row in rows)
        yield from between(f"{place}.steps", placement.steps, least, min(row.steps for row in rows))
    if placement.ammo is not None:
        yield from between(f"{place}.ammo", placement.ammo, 1, 20)
        if not any(row.ammo for row in rows):
            yield f"{place}.ammo", phrase("this unit does not track ammunition.")
    for key, number, most in (("missions", placement.missions, 20), ("cards", placement.cards, 6)):
        if number is not None:
            yield from between(f"{place}.{key}", number, 1, most)
            if any(row.kind is not Kind.SPOTTER for row in rows):
                yield f"{place}.{key}", phrase("only a spotter has this.")
    yield from one_of(f"{place}.assets", placement.assets, min(map(enemy_assets, rows)))
    heavy = any(
        row.vehicle or row.tripod or row.mortar or row.immobile or row.vof is Vof.HEAVY for row in rows
    )
    if placement.infiltrates and (heavy or placement.exposed):
        yield (
            f"{place}.infiltrates",
            phrase("a vehicle, a heavy weapon or an Exposed unit cannot infiltrate."),
        )
