import os

import pytest

from bot.adapters.terminal.picture_folder import PictureFolder
from bot.adapters.terminal.uploads import split_upload
from bot.chat import File
from core.engine.refusal import Refused


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "my maps").mkdir()
    (tmp_path / "my maps" / "Côte  d'Or.m44").write_bytes(b"content")


@pytest.mark.parametrize(
    "typed",
    [
        "my maps/Côte  d'Or.m44",
        '"my maps/Côte  d\'Or.m44"',
        "my\\ maps/Côte\\ \\ d\\'Or.m44",
        "~/my maps/Côte  d'Or.m44",
        "file=./my maps/Côte  d'Or.m44",
    ],
)
def test_a_path_is_found_among_the_arguments_however_it_is_written(typed):
    rest, upload = split_upload(f"m44 {typed} side=axis")
    assert rest.split() == ["m44", "side=axis"]
    assert upload == File("Côte  d'Or.m44", b"content")


@pytest.mark.parametrize("typed", ["m44 three bridges", "a" * 5000, "m44 \0", "m44 either/or", ""])
def test_other_words_are_left_alone(typed):
    assert split_upload(typed) == (typed, None)


def test_a_missing_file_a_folder_and_a_pipe_are_refused_by_name(tmp_path):
    os.mkfifo("pipe.toml")
    for typed, reason in (
        ("lost.m44", "no file lost.m44"),
        (str(tmp_path), "folder"),
        ("pipe.toml", "no file"),
    ):
        with pytest.raises(Refused, match=reason):
            split_upload(f"m44 {typed}")


def test_the_album_keeps_files_inside_its_folder_and_prunes_only_its_own(tmp_path):
    picture_folder = PictureFolder(tmp_path / "pictures")
    assert picture_folder.add_file(File("../../escape.json", b"{}")).parent == picture_folder.folder
    (picture_folder.folder / "holiday.jpg").write_bytes(b"mine")
    pictures = [picture_folder.add_file(File("map.jpg", bytes([number]))) for number in range(3)]
    for age, path in enumerate(pictures):
        os.utime(path, (age, age))

    picture_folder.prune(keep=1)
    assert sorted(picture_folder.folder.glob("*.jpg")) == [
        picture_folder.folder / "holiday.jpg",
        pictures[-1],
    ]
