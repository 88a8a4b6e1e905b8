"""`fieldpost doctor`."""

import logging
from collections.abc import Sequence
from typing import Annotated

import typer

from bot.adapters.terminal.text import printable
from bot.findings import Finding, Verdict, problem
from bot.operations.logs import redact
from bot.settings import BadSetting, Settings, load_settings


def doctor(
    chat: Annotated[
        str | None,
        typer.Option(
            "--try", metavar="CHAT", help="Also post, edit and wait for a press in this chat: its link or id."
        ),
    ] = None,
) -> None:
    """Check the settings, tokens, permissions and database, and say how to mend what is wrong."""
    from bot.operations.doctor import examine

    # The libraries' own complaints can quote a token.
    logging.disable()
    problems = 0
    try:
        settings = load_settings()
        for subject, findings in examine(settings):
            problems += _report(subject, findings, settings.secrets)
        if chat is not None:
            problems += _try(settings, chat)
    except BadSetting as error:
        problems += _report("Settings", [problem(str(error), "Correct it in .env or the environment.")], ())
    finally:
        logging.disable(logging.NOTSET)
    print(f"Problems: {problems}." if problems else "No problems.")
    raise typer.Exit(1 if problems else 0)


def _try(settings: Settings, chat: str) -> int:
    """Each finding is printed as it comes, since one of them asks for a press."""
    from bot.operations.trial import try_out

    print("Trial", flush=True)
    problems = []
    try_out(settings, chat, lambda finding: problems.append(_report("", [finding], settings.secrets)))
    return sum(problems)


def _report(subject: str, findings: Sequence[Finding], secrets: Sequence[str]) -> int:
    lines = [subject] if subject else []
    for finding in findings:
        lines.append(f"  {finding.verdict:<8} {finding.fact}")
        if finding.remedy:
            lines.append(f"  {'':<8} {finding.remedy}")
    print(printable(redact("\n".join(lines), secrets)), flush=True)
    return sum(finding.verdict is Verdict.PROBLEM for finding in findings)
