"""Train the network that finds the cells and walls of a grid to fill: python -m calibration.train_surveyor"""

from collections import deque

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from autoplay.puzzles.fill.read import sites
from calibration import fill_samples, training
from calibration.fill_samples import CROP, SiteSample, Source
from calibration.skins import fill_stored
from calibration.synth import fonts
from calibration.synth.paint import Dice
from calibration.training import conv

_BATCH, _FRESH, _POOL = 10, 2, 8000


class Surveyor(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(sites.PLANES, 16, 2, 4), conv(16, 24, 2, 4), conv(24, 48, 2, 4), conv(48, 48))
        self.coarse = nn.Sequential(conv(48, 64, 2, 4), conv(64, 64))
        self.wide = nn.ModuleList(nn.Sequential(conv(64, 64), conv(64, 64)) for _ in range(2))
        self.narrow = conv(64, 48, size=1)
        self.head = nn.Sequential(conv(48, 48), nn.Conv2d(48, 3, 1))
        nn.init.constant_(self.head[1].bias, -2)

    def forward(self, planes: Tensor) -> Tensor:
        fine = self.fine(planes)
        coarse = self.coarse(fine)
        for block in self.wide:
            coarse = coarse + block(coarse)
        return self.head(fine + training.doubled(self.narrow(coarse)))


def _sample(dice: Dice, source: Source) -> SiteSample:
    style = dice.random()
    if style < 0.1:
        return fill_samples.sites_at_wrong_pitch(dice, source.board())
    found = fill_samples.sites_of_no_board(dice, source.no_board(with_lookalikes=False)) if style < 0.22 else None
    return found or fill_samples.sites_of_board(dice, source.board())


def _varied(dice: Dice, sample: SiteSample) -> SiteSample:
    """Never inverted: that obstacles are the darker tiles is worth knowing."""
    picture, truth = sample
    if dice.chance(0.5):
        picture, truth = picture[:, ::-1], truth[:, :, ::-1]
    if dice.chance(0.5):
        picture, truth = picture[::-1], truth[:, ::-1]
    if dice.chance(0.5):
        picture, truth = picture.transpose(1, 0, 2), truth.transpose(0, 2, 1)
    return SiteSample(picture[..., [*dice.sample(range(3), 3), 3]], truth)


def _loss(net: nn.Module, samples: list[SiteSample]) -> Tensor:
    logits = training.forward(net, training.batch([sites.planes(sample.picture) for sample in samples]))
    truth = training.batch([sample.truth for sample in samples])
    weights, for_walls = torch.tensor([[1, 0.5, 3], [1, 1, 2]])[..., None, None]  # walls are few, and easily missed
    return 10 * functional.binary_cross_entropy_with_logits(logits, truth, weights, pos_weight=for_walls)


def main() -> None:
    args = training.arguments(__doc__, minutes=40, can_go_on=True)
    cv2.setNumThreads(1)
    dice = Dice(args.seed)
    source = Source(dice, fonts.families(held_out=False, unpacked=args.fonts))
    pool = deque((_sample(dice, source) for _ in range(100)), _POOL)
    held_out = [fill_samples.sites_of_board(Dice(0), shown) for shown in fill_stored.validation() if shown.puzzle]
    net = Surveyor()
    if not args.afresh:
        training.unfold(net, sites.SURVEYOR, training.batch([sites.planes(sample.picture) for sample in pool]))
    lesson = training.Lesson(
        net,
        lambda: _loss(net, [_varied(dice, dice.choice(pool)) for _ in range(_BATCH)]),
        args.checkpoints / sites.SURVEYOR.name,
        {"planes": torch.zeros(1, sites.PLANES, CROP * sites.SIDE, CROP * sites.SIDE)},
        {"planes": [2, 3]},
        lambda: float(np.mean([_loss(net, held_out[first::10]).item() for first in range(10)])),
    )
    training.train([lesson], lambda: pool.extend(_sample(dice, source) for _ in range(_FRESH)), args)


if __name__ == "__main__":
    main()
