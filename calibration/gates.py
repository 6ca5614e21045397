"""What each network must pass before it ships. A gate gives 'exact', 'refused' or 'misread' for each of its cases."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from autoplay.core.geometry import Frame
from autoplay.puzzles import registry
from autoplay.vision import icons, network
from autoplay.vision.icons import Sign
from calibration.scoring import Answer, verdict
from calibration.skins import boxes, fill_stored, stored, tile_scenes
from calibration.skins.studio import studio
from calibration.synth import cases, signs
from calibration.synth.paint import Dice

Gate = Callable[[int], Iterator[str]]
_FIRST_SEED = 100_000  # above those of the tests and benchmarks
_ICONS = 200  # for each screen of the other gates


def _read(kind: str, screens: Iterable[tuple[Frame, Answer]]) -> Iterator[str]:
    return (verdict(truth, registry.read(frame, registry.named(kind)).to_json()) for frame, truth in screens)


def _painted(count: int, *sorts: Callable[[int], tuple[Frame, Answer]]) -> Iterator[tuple[Frame, Answer]]:
    return (make(seed) for make in sorts for seed in range(_FIRST_SEED, _FIRST_SEED + count))


def figures(count: int) -> Iterator[str]:
    yield from _read("one-stroke", stored.validation(count))
    yield from _read("one-stroke", _painted(count, cases.one_stroke, cases.one_stroke_with_effects, cases.lookalike))


def blocks(count: int) -> Iterator[str]:
    yield from _read("klotski", boxes.held_out())
    yield from _read("klotski", _painted(count, cases.klotski))


def grids(count: int) -> Iterator[str]:
    yield from _read("fill", ((shown.frame, shown.answer) for shown in fill_stored.validation()))
    yield from _read("fill", _painted(count, cases.fill, cases.lookalike))


def tiles(count: int) -> Iterator[str]:
    with studio() as painter:
        for scene in tile_scenes.scenes(painter, range(_FIRST_SEED, _FIRST_SEED + count // 8)):
            yield scene.verdict(registry.read(scene.frame, registry.named("sliding")).to_json())
    yield from _read("sliding", _painted(count, cases.sliding, cases.picture_board, cases.lookalike))


def menu_icons(count: int) -> Iterator[str]:
    """In fonts that the network was not trained on."""
    dice = Dice("held-out icons")
    for _ in range(_ICONS * count):
        sign, frame, mark = signs.sample(dice, True)
        (chances,) = network.run(icons.MODEL, icons.patch(frame, mark)[np.newaxis])
        named = Sign(int(chances.argmax())) if chances.max() > icons.SURE else Sign.NONE
        yield "exact" if named is sign else "refused" if named is Sign.NONE else "misread"


# By the folder of the package that holds the networks.
GATES: dict[str, Gate] = {
    "puzzles/one_stroke": figures,
    "puzzles/klotski": blocks,
    "puzzles/fill": grids,
    "puzzles/sliding": tiles,
    "vision/digits": tiles,
    "vision/icons": menu_icons,
}
