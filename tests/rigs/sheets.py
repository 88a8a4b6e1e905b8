"""Pictures that cost nothing to draw and can be read: a blank JPEG, followed by the sheet's own data."""

import asyncio
import io

import msgspec
from PIL import Image

from bot.chat import Picture
from bot.workers.drawing import DrawingWorker
from bot.workers.jobs import JobWorker, outcome_here
from renderers.sheet import SHEETS, Sheet, encode

_BLANK = encode(Image.new("RGB", (8, 8)))


class NoteSheet(Sheet, frozen=True):
    kind = "test.note"
    words: str

    def draw(self):
        return Image.new("RGB", (8, 8))


class FilmSheet(NoteSheet, frozen=True):
    kind = "test.film"
    extension = "gif"


def note(words="a map"):
    return Picture.of(NoteSheet(words), f"Picture of {words}")


def draw_in_this_process(monkeypatch):
    monkeypatch.setattr(DrawingWorker, "draw", lambda _, picture: asyncio.to_thread(picture.encoded))
    monkeypatch.setattr(
        DrawingWorker, "draw_for_page", lambda _, picture: asyncio.to_thread(picture.for_page)
    )
    monkeypatch.setattr(JobWorker, "outcome", lambda _, job, chat: asyncio.to_thread(outcome_here, job))


def show_data_instead_of_drawing(monkeypatch):
    draw_in_this_process(monkeypatch)
    monkeypatch.setattr(Picture, "encoded", lambda picture: _BLANK + picture.sheet + picture.alt.encode())


def size_of(data):
    with Image.open(io.BytesIO(data)) as image:
        return image.size


def sheet_of(picture):
    return msgspec.json.decode(picture.sheet, type=SHEETS[picture.kind])
