"""Artillery, mortars and aircraft (F-IND-2, F-VIS-3)."""

from msgspec import Struct

from core.engine.phrase import Phrase, phrase
from core.fof.charts.terms import Named


class AgencyKind(Named):
    ARTILLERY = "artillery", phrase("Artillery")
    CANNON = "cannon", phrase("Cannon company")
    MORTARS = "mortars", phrase("81 mm mortars")
    AIR = "air", phrase("Fighter-bombers")


class Shell(Named):
    HE = "he", phrase("High explosive")
    WP = "wp", phrase("White phosphorus")
    LIGHT = "light", phrase("Illumination")
    SALVO = "salvo", phrase("Massed salvo")


class Agency(Struct, frozen=True, kw_only=True):
    kind: AgencyKind
    he_vof: int
    wp_vof: int = 0
    salvo_vof: int = -7
    # Missions of each kind.
    he: int = 0
    wp: int = 0
    light: int = 0
    salvo: int = 0
    # The cards that each caller draws; 0 if he may not call.
    own_observer_cards: int = 3
    other_observer_cards: int = 2
    co_cards: int = 2
    # It sends the company a forward observer.
    observer: bool = True
    battalion_fire: bool = False
    # Its target marker is on the map from the start (F-MIS-9).
    registered: bool = False

    @property
    def name(self) -> Phrase:
        return self.kind.label

    def missions(self) -> dict[Shell, int]:
        usual = {Shell.HE: self.he, Shell.WP: self.wp, Shell.LIGHT: self.light}
        return usual | ({Shell.SALVO: self.salvo} if self.salvo else {})

    def vof(self, shell: Shell) -> int:
        return {Shell.HE: self.he_vof, Shell.WP: self.wp_vof, Shell.SALVO: self.salvo_vof}.get(shell, 0)


AGENCIES = {
    agency.kind: agency
    for agency in (
        Agency(kind=AgencyKind.ARTILLERY, he_vof=-5, wp_vof=-4, he=4, wp=1),
        Agency(
            kind=AgencyKind.CANNON, he_vof=-4, wp_vof=-4, he=3, wp=1, other_observer_cards=3, observer=False
        ),
        Agency(kind=AgencyKind.MORTARS, he_vof=-3, wp_vof=-3, he=3, wp=1),
        Agency(kind=AgencyKind.AIR, he_vof=-7, he=1, other_observer_cards=1, co_cards=1),
    )
}
NIGHT_MISSIONS = {AgencyKind.ARTILLERY: 6, AgencyKind.MORTARS: 4}
ENEMY_VOF = {AgencyKind.ARTILLERY: -4, AgencyKind.MORTARS: -3}
SPOTTER_CARDS = 3
# How far light is lowered on the card, and on the adjacent ones.
ILLUMINATION = {AgencyKind.ARTILLERY: (3, 1), AgencyKind.CANNON: (3, 1), AgencyKind.MORTARS: (2, 1)}
HAND_FLARE_LIGHT = (1, 0)
