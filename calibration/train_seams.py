"""Train the network that matches the seams of picture tiles: python -m calibration.train_seams"""

from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from autoplay.core.geometry import Array
from autoplay.puzzles.sliding.read.pictures import seams
from calibration import training
from calibration.synth import artwork, paint, pieces
from calibration.synth.paint import Dice

_POOL = 4000  # boards
_BOARDS_TO_A_STEP = 8
_WRONG_TO_A_RIGHT = 4  # pairs
_MOST_RIGHT = 12  # pairs from one board


class Board(NamedTuple):
    faces: Array  # (rows, cols, SIDE, SIDE, 3), each at its home
    hidden: float


def _layer(inputs: int, outputs: int, stride: int) -> nn.Module:
    along = nn.Conv2d(inputs, outputs, (1, 3), (1, stride), (0, 1), bias=False)
    return nn.Sequential(along, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Joiner(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.along = nn.Sequential(_layer(seams.FEATURES, 32, 1), _layer(32, 48, 2), _layer(48, 48, 2))
        # Convolutions, since a matrix product aborts OpenCV on Windows.
        self.whole = nn.Sequential(nn.Conv2d(96, 48, 1), nn.ReLU(), nn.Conv2d(48, 1, 1))

    def forward(self, pairs: Tensor) -> Tensor:
        places = self.along(pairs)
        pooled = torch.cat([places.mean(3, keepdim=True), places.amax(3, keepdim=True)], 1)
        return 4 * self.whole(pooled)[:, 0, 0, 0]


def _board(dice: Dice) -> Board:
    """The pieces are drawn shuffled, since blur and compression carry colour over from the cell beside."""
    rows, cols = dice.randint(3, 6), dice.randint(3, 6)
    skin = pieces.random_skin(dice, dice.spread(45, 440 / max(rows, cols)))
    picture = artwork.picture(dice, cols * skin.pitch[0], rows * skin.pitch[1])
    frame = paint.flat(picture.shape[1], picture.shape[0], skin.tray or dice.colour())
    homes = dice.sample(range(rows * cols), rows * cols)
    pieces.draw_board(frame, skin, (0, 0), picture, list(homes))
    frame = paint.wear(frame, dice)
    trim = dice.choice([0, 1, 1, 1, 1, 2, 2, 2, 3, 4])  # the grid finder keeps clear of the edges, by more or less
    boxes = [skin.face(pieces.cell_box((0, 0), skin.pitch, cell, cols)).grown(-trim) for cell in range(len(homes))]
    size = seams.SIDE, seams.SIDE
    faces = np.stack([cv2.resize(box.cut(frame), size, interpolation=cv2.INTER_AREA) for box in boxes])
    hidden = 1 - boxes[0].width / skin.pitch[0]
    return Board(faces[np.argsort(homes)].reshape(rows, cols, *size, 3), hidden)


def _varied(faces: Array, dice: Dice) -> Array:
    if dice.chance(0.5):
        faces = faces.transpose(1, 0, 3, 2, 4)
    if dice.chance(0.5):
        faces = faces[:, ::-1, :, ::-1]
    if dice.chance(0.5):
        faces = faces[::-1, :, ::-1]
    return faces


def _pairs(board: Board, dice: Dice) -> tuple[Array, Array]:
    """The features of some pairs, and whether each is a true one."""
    faces = _varied(board.faces, dice)
    rows, cols = faces.shape[:2]
    cells = range(rows * cols)
    true = [(cell, cell + 1) for cell in cells if (cell + 1) % cols]
    right = dice.sample(true, min(len(true), _MOST_RIGHT))
    wrong: list[tuple[int, int]] = []
    while len(wrong) < _WRONG_TO_A_RIGHT * len(right):
        one, other = dice.sample(cells, 2)
        if (one, other) not in true:
            wrong.append((one, other))
    first, second = np.array(right + wrong).T
    strips = seams.strips(training.recolour(faces.reshape(-1, *faces.shape[2:]), dice))
    return seams.features(*strips, first, second, board.hidden), np.arange(len(first)) < len(right)


def main() -> None:
    args = training.arguments(__doc__, minutes=20)
    cv2.setNumThreads(1)
    dice = Dice(f"seams {args.seed}")
    pool = [_board(dice) for _ in range(200)]
    net = Joiner()

    def refresh() -> None:
        pool.append(_board(dice))
        del pool[:-_POOL]

    def loss() -> Tensor:
        inputs, truths = zip(*(_pairs(board, dice) for board in dice.sample(pool, _BOARDS_TO_A_STEP)), strict=True)
        # Less the odds against a true pair, so that the network's own output is a ratio of likelihoods.
        logits = net(training.batch(np.concatenate(inputs))) - np.log(_WRONG_TO_A_RIGHT)
        return functional.binary_cross_entropy_with_logits(logits, torch.from_numpy(np.concatenate(truths)).float())

    example = {"pairs": torch.zeros(1, seams.FEATURES, 1, seams.SIDE)}
    model = args.checkpoints / seams.JOINER.name
    training.train([training.Lesson(net, loss, model, example, {"pairs": [0]})], refresh, args)


if __name__ == "__main__":
    main()
