"""Train the networks that find a Klotski box, score its cells and see its exit: python -m calibration.train_blocks"""

import argparse
import functools

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from autoplay.puzzles.klotski.read import cells, exits, gates, locate
from autoplay.puzzles.klotski.rules import USUAL_BOX, Shape
from calibration import training
from calibration.skins import boxes
from calibration.synth import fonts
from calibration.synth.blocks.samples import IGNORED, Samples
from calibration.synth.blocks.screens import Screen
from calibration.synth.paint import Dice
from calibration.training import conv

_NEW_SCREENS, _USUAL_WINDOWS, _OTHER_WINDOWS, _PAGES, _RIMS = 2, 8, 4, 2, 32  # to a step
_SETTLED_LAYERS = 3  # of the scorer: they see only edges, and take half of its time to train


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


class Rim(nn.Module):
    """A score for each gate, from its planes at each depth and from what the other gates show."""

    def __init__(self) -> None:
        super().__init__()
        layers = [self._in_depth(gates.PLANES, 24, 4, 2), self._in_depth(24, 32, 4, 2), self._in_depth(32, 24, 4, 2)]
        self.each = nn.Sequential(*layers, self._in_depth(24, 48, gates.DEPTH // 8, gates.DEPTH // 8))
        self.whole = nn.Conv2d(48, 48, 1)
        self.head = nn.Sequential(conv(48, 48, size=1), nn.Conv2d(48, 1, 1))

    @staticmethod
    def _in_depth(inputs: int, outputs: int, size: int, stride: int) -> nn.Module:
        layer = nn.Conv2d(inputs, outputs, (size, 1), (stride, 1), ((size - stride) // 2, 0), bias=False)
        return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))

    def forward(self, planes: Tensor) -> Tensor:
        each = self.each(planes)
        return self.head(each + self.whole(each.mean((2, 3), keepdim=True)))


def _rim_loss(net: nn.Module, samples: Samples) -> Tensor:
    shape = samples.any_shape()
    inputs, is_true = zip(*(samples.rim(shape) for _ in range(_RIMS)), strict=True)
    out = functional.pad(training.forward(net, training.batch(list(inputs))).flatten(1), (0, 1))
    return (out.logsumexp(1) - out.masked_fill(~torch.from_numpy(np.stack(is_true)), -99).logsumexp(1)).mean()


def _finder_loss(net: nn.Module, samples: Samples) -> Tensor:
    inputs, wanted = zip(*(samples.page() for _ in range(_PAGES)), strict=True)
    out = training.forward(net, training.batch(list(inputs))).contiguous()
    want = torch.from_numpy(np.stack(wanted))
    inside = want[:, locate.INSIDE]
    found = functional.binary_cross_entropy_with_logits(out[:, locate.INSIDE], inside, pos_weight=torch.tensor(2.0))
    return 3 * found + training.masked_l1(out[:, 1:], want[:, 1:], inside[:, None]) / 3


def _scorer_loss(net: nn.Module, samples: Samples) -> Tensor:
    usual = _windows_loss(net, samples, USUAL_BOX, _USUAL_WINDOWS)
    return 0.6 * usual + 0.4 * _windows_loss(net, samples, samples.other_shape(), _OTHER_WINDOWS)


def _windows_loss(net: nn.Module, samples: Samples, shape: Shape, count: int) -> Tensor:
    inputs, *wanted = zip(*(samples.window(shape) for _ in range(count)), strict=True)
    out = training.forward(net, training.batch(list(inputs))).contiguous()
    states, joins, offsets = (torch.from_numpy(np.stack(each)) for each in wanted)
    is_plain = ((states == cells.State.EMPTY) | (states == cells.State.FILLED))[:, None].float()
    join_losses = functional.binary_cross_entropy_with_logits(out[:, cells.JOINS], joins.clamp(0), reduction="none")
    return (
        2 * functional.cross_entropy(out[:, cells.STATES], states, ignore_index=IGNORED)
        + 4 * (join_losses * (joins != IGNORED)).mean()
        + training.masked_l1(out[:, cells.OFFSET], offsets, is_plain)
    )


def _samples(args: argparse.Namespace, worker: int, from_skins: list[Screen]) -> Samples:
    cv2.setNumThreads(1)
    samples = Samples(Dice(f"blocks {args.seed} {worker}"), fonts.families(False, args.fonts), from_skins)
    samples.add(300)
    return samples


def _train(nets: list[nn.Module], from_skins: list[Screen], args: argparse.Namespace, worker: int) -> None:
    samples = _samples(args, worker, from_skins)
    courses = [
        (_finder_loss, locate.FINDER, 3),
        (_scorer_loss, cells.SCORER, cells.PLANES),
        (_rim_loss, exits.RIM, gates.PLANES),
    ]
    lessons = [
        training.Lesson(
            net,
            functools.partial(loss, net, samples),
            args.checkpoints / model.name,
            {"x": torch.zeros(1, planes, 64, 64)},
            {"x": [2, 3]},
        )
        for net, (loss, model, planes) in zip(nets, courses, strict=True)
    ]
    training.train(lessons, lambda: samples.add(_NEW_SCREENS), args, saves=worker == 0)


def _settle(layers: nn.Module) -> None:
    """Their weights become constants."""
    for layer in layers.modules():
        for name, weight in list(layer.named_parameters(recurse=False)):
            delattr(layer, name)
            layer.register_buffer(name, weight.detach())


def _keep_norms(net: nn.Module) -> None:
    """A batch holds boxes of one shape, so its statistics are not those of all."""

    def as_in_use(layer: nn.Module, _: object) -> None:
        layer.eval()

    for layer in net.modules():
        if isinstance(layer, nn.BatchNorm2d):
            layer.register_forward_pre_hook(as_in_use)


def go_on(finder: Finder, scorer: Scorer, samples: Samples) -> None:
    training.unfold(finder, locate.FINDER, training.batch([samples.page()[0] for _ in range(60)]))
    training.unfold(scorer, cells.SCORER, training.batch([samples.window(USUAL_BOX)[0] for _ in range(60)]))
    _settle(scorer.each[:_SETTLED_LAYERS])
    _keep_norms(finder)
    _keep_norms(scorer)


def main() -> None:
    args = training.arguments(__doc__, minutes=80, can_go_on=True, workers=2)
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    from_skins = boxes.training_screens()
    finder, scorer, rim = Finder(), Scorer(), Rim()
    if not args.afresh:
        samples = _samples(args, 0, from_skins)
        go_on(finder, scorer, samples)
        training.unfold(rim, exits.RIM, training.batch([samples.rim(USUAL_BOX)[0] for _ in range(60)]))
    nets: list[nn.Module] = [finder, scorer, rim]
    training.side_by_side(functools.partial(_train, nets, from_skins, args), nets, args.workers)


if __name__ == "__main__":
    main()
