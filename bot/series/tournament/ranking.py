"""Who stands where: by match points, then medals, then figures, then Sonneborn-Berger."""

from dataclasses import dataclass

from bot.series.tournament.state import DRAW, WIN, Format, Tournament


@dataclass
class Standing:
    entrant: int
    # Those who are level on every count share a rank.
    rank: int = 0
    points: float = 0.0
    medals: int = 0
    figures: int = 0
    # The points of each opponent whom he beat, and half of those of each with whom he drew.
    sonneborn_berger: float = 0.0
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @property
    def merit(self) -> tuple[float, ...]:
        return self.points, self.medals, self.figures, self.sonneborn_berger


def standings(tournament: Tournament) -> list[Standing]:
    """The best first. Whoever left before the start is not listed."""
    settled = [pairing for pairing in tournament.pairings if pairing.settled]
    paired = {player for pairing in tournament.pairings for player in pairing.players}
    listed = dict.fromkeys((*tournament.seeds, *sorted({*tournament.active, *paired})))
    table = {entrant: Standing(entrant) for entrant in listed}
    for pairing in settled:
        for player, score in zip(pairing.players, pairing.scores, strict=True):
            line = table[player]
            line.points += score.points
            line.medals += score.medals
            line.figures += score.figures
            line.won += score.points == WIN
            line.drawn += score.points == DRAW
            line.lost += score.points < DRAW
    for pairing in settled:
        if len(pairing.players) == 2:
            for player, opponent, score in zip(
                pairing.players, reversed(pairing.players), pairing.scores, strict=True
            ):
                table[player].sonneborn_berger += score.points * table[opponent].points
    ranked = sorted(table.values(), key=lambda line: line.merit, reverse=True)
    for index, line in enumerate(ranked):
        level = index and line.merit == ranked[index - 1].merit
        line.rank = ranked[index - 1].rank if level else index + 1
    return ranked


def winners(tournament: Tournament) -> list[int]:
    """The best of those who stayed to the end. More than one share the trophy."""
    if not tournament.over or tournament.called_off:
        return []
    if tournament.format is Format.KNOCK_OUT:
        champion = tournament.rounds[-1].pairings[0].winner
        return [] if champion is None else [champion]
    stayed = [line for line in standings(tournament) if not tournament.entrants[line.entrant].left]
    return [line.entrant for line in stayed if line.rank == stayed[0].rank]
