"""Train the networks that find a Klotski box and score its cells: python -m calibration.train_blocks"""

import argparse
import functools

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from autoplay.puzzles.klotski.read import cells, locate
from calibration import training
from calibration.synth import fonts
from calibration.synth.blocks.samples import IGNORED, Samples
from calibration.synth.paint import Dice
from calibration.training import conv

_NEW_SCREENS, _WINDOWS, _PAGES = 5, 26, 4  # to a step


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2), conv(16, 24, 2), conv(24, 24), conv(24, 48, 2))
        self.coarse = nn.Sequential(conv(48, 48, 2), conv(48, 48), conv(48, 48))
        self.head = nn.Sequential(conv(48, 48), conv(48, 32), nn.Conv2d(32, locate.OUTPUTS, 1))

    def forward(self, planes: Tensor) -> Tensor:
        fine = self.fine(planes)
        return self.head(fine + training.doubled(self.coarse(fine)))


class Round(nn.Module):
    """Each cell hears from those beside it and from the whole box, which alone can tell the floor from a block."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.near = conv(width, width)
        self.whole = nn.Conv2d(width, width, 1)
        self.mix = conv(width, width, size=1)

    def forward(self, features: Tensor) -> Tensor:
        near = self.near(features)
        return features + self.mix(near + self.whole(near.mean((2, 3), keepdim=True)))


class Scorer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        detail = [conv(cells.PLANES, 16, 2, size=4), conv(16, 32, 2), conv(32, 32), conv(32, 48, 2), conv(48, 48)]
        self.each = nn.Sequential(*detail, conv(48, 64, 2), conv(64, 80, 2, size=4))
        self.together = nn.Sequential(Round(80), Round(80), Round(80), nn.Conv2d(80, cells.OUTPUTS, 1))

    def forward(self, planes: Tensor) -> Tensor:
        return self.together(self.each(planes))


def _finder_loss(net: nn.Module, samples: Samples) -> Tensor:
    inputs, wanted = zip(*(samples.page() for _ in range(_PAGES)), strict=True)
    out = training.forward(net, training.batch(list(inputs))).contiguous()
    want = torch.from_numpy(np.stack(wanted))
    inside = want[:, locate.INSIDE]
    found = functional.binary_cross_entropy_with_logits(out[:, locate.INSIDE], inside, pos_weight=torch.tensor(2.0))
    return 3 * found + training.masked_l1(out[:, 1:], want[:, 1:], inside[:, None]) / 3


def _scorer_loss(net: nn.Module, samples: Samples) -> Tensor:
    inputs, *wanted = zip(*(samples.window() for _ in range(_WINDOWS)), strict=True)
    out = training.forward(net, training.batch(list(inputs))).contiguous()
    states, joins, offsets = (torch.from_numpy(np.stack(each)) for each in wanted)
    is_plain = ((states == cells.State.EMPTY) | (states == cells.State.FILLED))[:, None].float()
    join_losses = functional.binary_cross_entropy_with_logits(out[:, cells.JOINS], joins.clamp(0), reduction="none")
    return (
        2 * functional.cross_entropy(out[:, cells.STATES], states, ignore_index=IGNORED)
        + 4 * (join_losses * (joins != IGNORED)).mean()
        + training.masked_l1(out[:, cells.OFFSET], offsets, is_plain)
    )


def _samples(args: argparse.Namespace, worker: int) -> Samples:
    cv2.setNumThreads(1)
    samples = Samples(Dice(f"blocks {args.seed} {worker}"), fonts.families(False, args.fonts))
    samples.add(300)
    return samples


def _train(finder: nn.Module, scorer: nn.Module, args: argparse.Namespace, worker: int) -> None:
    samples = _samples(args, worker)
    any_size = {"x": [2, 3]}
    page, window = {"x": torch.zeros(1, 3, 64, 64)}, {"x": torch.zeros(1, cells.PLANES, 64, 64)}
    finder_file, scorer_file = args.checkpoints / locate.FINDER.name, args.checkpoints / cells.SCORER.name
    lessons = [
        training.Lesson(finder, lambda: _finder_loss(finder, samples), finder_file, page, any_size),
        training.Lesson(scorer, lambda: _scorer_loss(scorer, samples), scorer_file, window, any_size),
    ]
    training.train(lessons, lambda: samples.add(_NEW_SCREENS), args, saves=worker == 0)


def main() -> None:
    args = training.arguments(__doc__, minutes=80, can_go_on=True, workers=2)
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    finder, scorer = Finder(), Scorer()
    if not args.afresh:
        samples = _samples(args, 0)
        training.unfold(finder, locate.FINDER, training.batch([samples.page()[0] for _ in range(60)]))
        training.unfold(scorer, cells.SCORER, training.batch([samples.window()[0] for _ in range(60)]))
    training.side_by_side(functools.partial(_train, finder, scorer, args), [finder, scorer], args.workers)


if __name__ == "__main__":
    main()
