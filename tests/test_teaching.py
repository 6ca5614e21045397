"""The rules of calibrating on the page, with no browser."""

import pytest

from autoplay import BadInput, profiles
from autoplay.core.geometry import Box
from autoplay.demo.cells import CellGame
from autoplay.puzzles import registry
from autoplay.puzzles.fill.rules import Fill
from autoplay.puzzles.klotski.rules import Klotski
from autoplay.puzzles.reading import Refusal
from autoplay.puzzles.sliding.rules import Sliding
from autoplay.puzzles.typed.document import Document
from autoplay.ui.desk import Work
from autoplay.ui.teaching import Teaching
from autoplay.wiring.calibration import Given
from tests.faulty import Letters
from tests.player.test_corrections import cells_of, tiles_of

NO_ACTIONS = {"next": [], "reset": []}


class Bench:
    """The desk and the shared state of one Teaching."""

    def __init__(self, titles=(), **given):
        self.game = Letters()
        self.work = Work(1, "shot.png", frame=self.game.render(), titles=titles, items=(tiles_of(self.game),))
        self.teaching = Teaching(self, self)
        self.teaching.given = Given(**given)
        self.teaching.open()

    def publish(self, name, value):
        self.shown = value

    def do(self, step, *arguments):
        getattr(self.teaching, step)(self.shown["version"], *arguments)

    def teach(self):
        self.do("teach", Box(*self.shown["box"]), self.shown["kind"], self.shown["answers"])

    def accept(self):
        self.teach()
        self.do("go", "finish")


def test_a_fixed_reading_answers_every_question_and_the_profile_is_the_windows():
    bench = Bench(titles=("Letters - level 3",))
    bench.accept()
    bench.do("save", bench.shown["name"], NO_ACTIONS)
    ((path, profile),) = profiles.fitting(["Letters - level 4"], print).items()
    found = registry.read(bench.game.render(), registry.named(None), profile.calibrations)
    assert (path.stem, found.puzzle.tiles) == ("letters-level", tiles_of(bench.game).tiles)


def test_nothing_is_saved_until_a_reading_has_been_seen_and_accepted(monkeypatch):
    monkeypatch.setattr(registry, "read", lambda *_: Refusal("made to refuse"))
    bench = Bench()
    bench.do("read", bench.game.board)
    with pytest.raises(BadInput, match="until the picture can be read"):
        bench.do("go", "finish")
    seen_in_another_tab = bench.shown["version"]
    bench.teach()
    with pytest.raises(BadInput, match="until you have accepted"):
        bench.do("save", "letters", NO_ACTIONS)
    with pytest.raises(BadInput, match="changed meanwhile"):
        bench.teaching.go(seen_in_another_tab, "finish")
    bench.do("go", "finish")
    for name, actions, message in (
        ("..", NO_ACTIONS, "a name with"),
        ("x", {"next": ["n"], "reset": []}, "not an action"),
    ):
        with pytest.raises(BadInput, match=message):
            bench.do("save", name, actions)
    assert not profiles.folder().exists()


def test_a_name_is_no_path_and_a_profile_of_that_name_keeps_what_it_had(tmp_path):
    name = str(tmp_path / "elsewhere.toml")
    path = profiles.path_for(name)
    path.parent.mkdir(parents=True)
    path.write_text('format = 3\nnext = ["key:n"]  # mine\n')
    bench = Bench()
    bench.accept()
    bench.do("save", name, NO_ACTIONS)
    assert 'next = ["key:n"]  # mine' in path.read_text()
    assert profiles.load(path).look
    assert list(tmp_path.rglob("*.toml")) == [path]


@pytest.mark.parametrize(
    "puzzle",
    [
        Sliding(tiles=[[1, 0, 2], [None, 4, 3]]),
        Sliding(tiles=[[8, 6, 7, 9], [2, 5, 4, 10], [3, None, 1, 11]]),
        Klotski(blocks=["AB..CD", "AB.ECD", "FFGGHH", "FFGGIJ"], target="G", exit=(0, 2)),
        Klotski(blocks=["AABB", "CCBB", "DDEE", "FF.G", "HHI."], target="B", exit=(3, 1)),
        Fill(cells=["...", ".#.", "..."]),
        *(cells_of(CellGame(first=level)) for level in range(3)),
    ],
)
def test_a_suggested_text_is_parsed_as_its_puzzle(puzzle):
    kind = registry.KINDS[puzzle.kind]
    (text,) = kind.suggested_answers(puzzle).values()
    (parsed,) = kind.parse(Document(text))
    assert kind.is_same(parsed, puzzle)
    assert getattr(parsed, "exit", None) == getattr(puzzle, "exit", None)
