"""Whatever any page of the manual points to is there."""

import re
from pathlib import Path

import pytest

from bot.commands.registry import command_named
from tests.bot.chat_table import Chat

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
# Paths on a web server, commands for Telegram's own bot, and a placeholder.
NOT_OURS = {"health", "metrics", "newbot", "token", "setprivacy", "x", "command"}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_links_lead_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', text_of(page))
    for path, _, anchor in (link.partition("#") for link in links):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


@every_page
def test_named_source_files_exist(page):
    paths = re.findall(r"`((?:bot|core|renderers|tests|migrations|deploy|docs)/[\w/.]+)`", text_of(page))
    assert [path for path in paths if not (ROOT / path).exists() and not path.endswith("de.po")] == []


@every_page
def test_named_chat_commands_exist(page):
    names = set(re.findall(r"`/([a-z_]+)[ `]", text_of(page)))
    assert {name for name in names - NOT_OURS if not command_named(name)} == set()


def test_every_page_is_linked_from_another():
    linked = {
        (page.parent / link).resolve()
        for page in PAGES
        for link in re.findall(r"\]\(([^)#]+\.md)", text_of(page))
    }
    assert [page.name for page in PAGES[1:] if page.resolve() not in linked] == []


def test_the_readmes_table_lists_every_page_but_the_rules_own_chapters():
    listed = re.findall(r"\]\(docs/([^)#]+)", text_of(PAGES[0]).partition("## Manual")[2])
    assert [page.name for page in (ROOT / "docs").glob("*.md") if page.name not in listed] == []


def test_the_readmes_first_numbers_are_those_of_the_greeting():
    lesson, computer = re.findall(r"`(\d)`", text_of(PAGES[0]))
    labels = [button.label for button in Chat().do("north", "/start").messages[0].buttons]

    assert (labels[int(lesson) - 1], labels[int(computer) - 1]) == ("Five-minute lesson", "Play the computer")
