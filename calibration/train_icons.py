"""Train the network that names icons: python -m calibration.train_icons"""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from autoplay.core.geometry import Array
from autoplay.vision import icons, network
from autoplay.vision.icons import Sign
from calibration import training
from calibration.synth import signs
from calibration.synth.paint import Dice

_POOL = 40_000
_BATCH, _FRESH = 128, 24  # patches to a step
_CHECKED = 6000


class Namer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        widths = [(1, 16, 2), (16, 24, 1), (24, 32, 2), (32, 32, 1), (32, 48, 2)]
        self.layers = nn.Sequential(*(training.conv(*layer) for layer in widths), nn.Conv2d(48, len(Sign), 4))

    def forward(self, patches: Tensor) -> Tensor:
        logits = self.layers(patches)[:, :, 0, 0]
        return logits if self.training else logits.softmax(1)


def _example(dice: Dice, held_out: bool = False) -> tuple[Array, int]:
    sign, frame, mark = signs.sample(dice, held_out)
    return icons.patch(frame, mark), sign.value


def _report(model: Path) -> None:
    """On fonts that it was not trained on."""
    dice = Dice("held-out icons")
    patches, truths = map(np.array, zip(*(_example(dice, held_out=True) for _ in range(_CHECKED)), strict=True))
    chances = network.run(model, patches)
    named = np.where(chances.max(axis=1) > icons.SURE, chances.argmax(axis=1), Sign.NONE)
    for sign in list(Sign)[1:]:
        found, false = np.mean(named[truths == sign] == sign), np.mean(named[truths != sign] == sign)
        print(f"{sign.name.lower()}: {found:.1%} found; {false:.2%} of the others taken for one")


def main() -> None:
    args = training.arguments(__doc__, minutes=12)
    cv2.setNumThreads(1)
    dice = Dice(f"icons {args.seed}")
    pool = [_example(dice) for _ in range(2000)]
    net = Namer()

    def refresh() -> None:
        pool.extend(_example(dice) for _ in range(_FRESH))
        del pool[:-_POOL]

    def loss() -> Tensor:
        patches, truths = zip(*dice.sample(pool, _BATCH), strict=True)
        return functional.cross_entropy(net(training.batch(list(patches))), torch.tensor(truths))

    example = {"patches": torch.zeros(1, 1, icons.SIDE, icons.SIDE)}
    model = args.checkpoints / icons.MODEL.name
    training.train([training.Lesson(net, loss, model, example, {"patches": [0]})], refresh, args)
    _report(model)


if __name__ == "__main__":
    main()
