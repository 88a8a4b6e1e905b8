"""From the bytes that a player brings to a scenario that can be played."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from core.engine.entries import cleaned
from core.engine.files import read_document
from core.engine.phrase import Phrase
from core.m44.files.checks import faults
from core.m44.files.editor.reader import read_editor_file
from core.m44.files.entries import Entry, Reading
from core.m44.files.switches import still_not_enforced
from core.m44.files.texts import one_line
from core.m44.files.toml.reader import read_toml
from core.m44.scenario import Scenario


class Loaded(Struct, frozen=True):
    """`scenario.not_enforced` holds both lists, in English, for as long as the scenario is kept."""

    scenario: Scenario
    # Pieces and options outside our rules, each with its place. The scenario is without them.
    left_out: tuple[Phrase, ...] = ()
    # Rules that the file has only as prose.
    not_enforced: tuple[str, ...] = ()
    # The keys that were chosen for this upload in an earlier game. None until somebody has chosen.
    switches: tuple[str, ...] | None = None

    def lacking(self, keys: Collection[str] = ()) -> tuple[list[Phrase], list[str]]:
        """What is still left out, and the prose that is still not enforced, with these switches on."""
        remaining = still_not_enforced(self.scenario, keys)
        notes = {cleaned(str(note)): note for note in self.left_out}
        prose = [line for line in remaining if line not in notes]
        return [note for line, note in notes.items() if line in remaining], prose


def read_scenario(data: bytes, name: str = "") -> Loaded:
    """Read TOML or .m44, or raise `BadFile` with every problem. `name` serves a file that has none."""
    syntax, document = read_document(data)
    reading = Reading()
    read = read_editor_file if syntax == "json" else read_toml
    scenario = read(Entry(document, "", reading), one_line(cleaned(name)))
    for fault in faults(scenario, whole=not reading.problems):
        reading.report(fault)
    reading.stop_at_problems()
    left_out = tuple(reading.left_out)
    told = replace(
        scenario, not_enforced=(*(cleaned(str(note)) for note in left_out), *scenario.not_enforced)
    )
    return Loaded(told, left_out, scenario.not_enforced)
