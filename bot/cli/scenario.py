"""`fieldpost scenario`: check, convert and draw scenario files."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from bot.adapters.terminal.text import printable
from bot.cli.output import fail, problems_of, refusals_end_the_program, warn
from core.engine.file_kinds import CAMPAIGN, SCENARIO
from core.engine.refusal import Refused

if TYPE_CHECKING:
    from core.m44.files import Loaded
    from core.m44.scenario import Scenario

app = typer.Typer(help="Check, convert and draw scenario files.", no_args_is_help=True)

Source = Annotated[str, typer.Argument(metavar="NAME|FILE", help="A .m44 or TOML file, or a built-in name.")]
Target = Annotated[Path | None, typer.Argument(metavar="[OUTPUT]", help="The same as --output.")]


@app.command()
def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Scenarios, missions or campaigns.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print each file's verdict as JSON.")] = False,
) -> None:
    """Say whether each file can be played, one line a file. Exits with 0 only if all can."""
    verdicts = []
    for file in files:
        verdicts.append(verdict := _verdict(file))
        print(json.dumps(verdict) if as_json else _in_words(verdict), flush=True)
    raise typer.Exit(0 if all(verdict["ok"] for verdict in verdicts) else 1)


@app.command()
def convert(
    source: Source,
    target: Target = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write here, not to stdout.")] = None,
    suggested: Annotated[bool, typer.Option("--suggested", help="Apply the starred switches first.")] = False,
) -> None:
    """Write a Memoir '44 scenario as TOML, for editing."""
    from core.m44.files import write_toml

    scenario = _memoir_scenario(source)
    toml = write_toml(_with_stars(scenario) if suggested else scenario).encode()
    if path := output or target:
        _save(path, toml, source)
    else:
        typer.echo(toml, nl=False)


@app.command()
def draw(
    source: Source,
    target: Target = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .jpg or .png file.", show_default="NAME.jpg")
    ] = None,
) -> None:
    """Draw a Memoir '44 scenario as it is set up."""
    import io

    from bot.games.m44.briefing import setup_sheet
    from bot.narration.language import Say

    path = output or target or Path(f"{Path(source).stem}.jpg")
    if path.suffix.lower() not in (".jpg", ".jpeg", ".png"):
        fail(f"{path} must end in .jpg or .png.")
    sheet = setup_sheet(_memoir_scenario(source), Say())
    if path.suffix.lower() == ".png":
        png = io.BytesIO()
        sheet.draw().save(png, "PNG")
        _save(path, png.getvalue(), source)
    else:
        _save(path, sheet.encoded(), source)


def _verdict(file: str) -> dict[str, Any]:
    from bot.cli.games import read_any
    from bot.games.file_costs import require_playable
    from bot.narration.language import Say

    verdict = {"file": file, "ok": True, "problems": [], "not_enforced": [], "left_out": [], "suggested": []}
    try:
        presenter, kind, loaded = read_any(Path(file))
        require_playable(presenter, kind, loaded)
    except Refused as refused:
        return {**verdict, "ok": False, "problems": problems_of(refused)}
    wording = {SCENARIO: presenter, CAMPAIGN: presenter.campaigns}.get(kind)
    not_enforced = list(wording.not_enforced(loaded, Say())) if wording else []
    findings = presenter.findings(loaded, Say()) if kind == SCENARIO else {}
    return {**verdict, "not_enforced": not_enforced, **findings}


def _in_words(verdict: dict[str, Any]) -> str:
    words = "ok" if verdict["ok"] else f"cannot be played. {' '.join(verdict['problems'])}"
    if verdict["not_enforced"]:
        words += f". Not enforced: {' | '.join(verdict['not_enforced'])}"
    if verdict["suggested"]:
        words = f"{words.removesuffix('.')}. Suggested: {', '.join(verdict['suggested'])}"
    return printable(f"{verdict['file']}: {words}").replace("\n", " ")


def _memoir_scenario(source: str) -> "Scenario":
    from bot.cli.games import presenter_named, scenarios_named

    with refusals_end_the_program():
        loaded: Loaded = next(iter(scenarios_named(presenter_named("m44"), source).values()))
    for piece in loaded.left_out:
        warn(str(piece))
    return loaded.scenario


def _with_stars(original: "Scenario") -> "Scenario":
    """A star that is a question is named, and its sentence stays not enforced."""
    from msgspec.structs import replace

    from core.m44.files.switches import apply_switches, stars_of, still_not_enforced, with_stars

    keys = with_stars(original)
    for star in stars_of(original):
        if not star.is_met(keys):
            warn(f'Not applied, since it needs a choice: {star.switch}, for "{star.quote}"')
    return replace(apply_switches(original, keys), not_enforced=still_not_enforced(original, keys))


def _save(path: Path, data: bytes, source: str) -> None:
    try:
        if path.exists() and Path(source).exists() and path.samefile(source):
            fail(f"{path} is the file being read. Choose another name for the output.")
        path.write_bytes(data)
    except OSError as error:
        fail(f"{path} cannot be written: {error.strerror}.")
    print(printable(str(path)))
