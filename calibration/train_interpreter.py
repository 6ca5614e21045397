"""Train the network that says what each look of a grid to fill means: python -m calibration.train_interpreter

Its lookalikes are those that get past the surveyor's newest checkpoint, or else the shipped surveyor.
"""

from collections import deque
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from autoplay.puzzles.fill.read import looks, sites
from autoplay.puzzles.fill.read.looks import Meaning
from autoplay.vision import network
from calibration import fill_samples, training
from calibration.fill_samples import LookSample, Source
from calibration.skins import fill_stored
from calibration.synth import fonts
from calibration.synth.paint import Dice
from calibration.training import conv

_BATCH, _FRESH, _POOL = 16, 3, 20_000
_WIDTH, _HEADS = 96, 4
_APART = -1e4  # added to the attention between looks of different boards


class Dense(nn.Module):
    """A convolution, since no shipped network has a matrix product."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.layer = nn.Conv2d(inputs, outputs, 1)

    def forward(self, features: Tensor) -> Tensor:
        return self.layer(features[:, :, None, None]).flatten(1)


class Comparison(nn.Module):
    """Each look attends to the others of its board."""

    def __init__(self) -> None:
        super().__init__()
        self.ask = nn.Sequential(nn.LayerNorm(_WIDTH), Dense(_WIDTH, 3 * _WIDTH))
        self.think = nn.Sequential(
            nn.LayerNorm(3 * _WIDTH), Dense(3 * _WIDTH, 2 * _WIDTH), nn.ReLU(), Dense(2 * _WIDTH, _WIDTH)
        )

    def _product(self, left: Tensor, right: Tensor) -> Tensor:
        return (left[..., None] * right[:, None]).sum(2) if torch.onnx.is_in_onnx_export() else left @ right

    def forward(self, features: Tensor, apart: Tensor | float) -> Tensor:
        query, key, value = self.ask(features).reshape(-1, 3, _HEADS, _WIDTH // _HEADS).permute(1, 2, 0, 3).unbind()
        attention = (self._product(query, key.transpose(1, 2)) * (_HEADS / _WIDTH) ** 0.5 + apart).softmax(2)
        heard = self._product(attention, value).transpose(0, 1).reshape(-1, _WIDTH)
        own = value.transpose(0, 1).reshape(-1, _WIDTH)
        return features + self.think(torch.cat([features, heard, (heard - own).abs()], 1))


class Interpreter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.see = nn.Sequential(
            conv(looks.PLANES, 20, 2, 4), conv(20, 40, 2), conv(40, 40), conv(40, 64, 2), conv(64, _WIDTH, 2)
        )
        self.merge = Dense(2 * _WIDTH + looks.FACTS, _WIDTH)
        self.comparisons = nn.ModuleList(Comparison() for _ in range(2))
        self.head = nn.Sequential(nn.LayerNorm(_WIDTH), Dense(_WIDTH, len(Meaning)))

    def forward(self, planes: Tensor, facts: Tensor, apart: Tensor | None = None) -> Tensor:
        seen = self.see(planes)
        features = self.merge(torch.cat([seen[:, :, 1, 1], seen.mean((2, 3)), 3 * facts], 1))
        for comparison in self.comparisons:
            features = comparison(features, 0.0 if apart is None else apart)
        return self.head(features)


def _sample(dice: Dice, source: Source, checkpoint: Path) -> LookSample:
    surveyor = checkpoint if checkpoint.exists() else sites.SURVEYOR
    if dice.chance(0.002):
        network.load.cache_clear()  # there may be a newer one
    is_lookalike = surveyor.exists() and dice.chance(0.25)
    found = fill_samples.looks_of_no_board(dice, source.no_board(True), surveyor) if is_lookalike else None
    return found or fill_samples.looks_of_board(dice, source.board())


def _varied(dice: Dice, sample: LookSample) -> LookSample:
    """Red stays red, since it so often means the end; and letters stay upright."""
    order = [1, 0, 2] if dice.chance(0.5) else [0, 1, 2]
    gain = dice.uniform(0.8, 1.1)
    table = np.clip(gain * np.arange(256)[:, None] + [dice.gauss(128 * (1 - gain), 6) for _ in order], 0, 255)
    table = table.astype(np.uint8)[None]
    return sample._replace(looks=[look._replace(patch=cv2.LUT(look.patch[..., order], table)) for look in sample.looks])


def _loss(net: nn.Module, samples: list[LookSample]) -> Tensor:
    planes, facts = (
        np.concatenate(each) for each in zip(*(looks.inputs(sample.looks) for sample in samples), strict=True)
    )
    boards = torch.tensor([index for index, sample in enumerate(samples) for _ in sample.looks])
    meanings = torch.tensor([meaning for sample in samples for meaning in sample.meanings])
    logits = net(training.batch(planes), torch.from_numpy(facts), _APART * (boards[:, None] != boards))
    weights = torch.ones(len(Meaning))
    weights[[Meaning.START, Meaning.END]], weights[[Meaning.DRAWN, Meaning.FOREIGN]] = 1.5, 0.5
    return functional.cross_entropy(logits, meanings, weights)


def main() -> None:
    args = training.arguments(__doc__, minutes=60)
    cv2.setNumThreads(1)
    dice = Dice(args.seed)
    source = Source(dice, fonts.families(held_out=False, unpacked=args.fonts))
    surveyor = args.checkpoints / sites.SURVEYOR.name
    pool = deque((_sample(dice, source, surveyor) for _ in range(100)), _POOL)
    held_out = [fill_samples.looks_of_board(Dice(0), shown) for shown in fill_stored.validation() if shown.puzzle]
    net = Interpreter()
    lesson = training.Lesson(
        net,
        lambda: _loss(net, [_varied(dice, dice.choice(pool)) for _ in range(_BATCH)]),
        args.checkpoints / looks.INTERPRETER.name,
        {"planes": torch.zeros(3, looks.PLANES, looks.PATCH, looks.PATCH), "facts": torch.zeros(3, looks.FACTS)},
        {"planes": [0], "facts": [0]},
        lambda: float(np.mean([_loss(net, held_out[first::10]).item() for first in range(10)])),
    )
    training.train([lesson], lambda: pool.extend(_sample(dice, source, surveyor) for _ in range(_FRESH)), args)


if __name__ == "__main__":
    main()
