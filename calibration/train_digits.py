"""Train the sliding reader's two networks on generated boards: python -m calibration.train_digits"""

import math
from collections import deque

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from autoplay.core.geometry import Array, Box, Frame
from autoplay.vision import digits
from autoplay.vision.network import local_contrast
from calibration import training
from calibration.synth import boards, fonts, paint
from calibration.training import conv, doubled

SIDE, CROP = 256, 144
SKIP = -100  # a head that this sample says nothing about


class Spotter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 16, 2), conv(16, 24, 2))
        self.coarse = nn.Sequential(conv(24, 32, 2), conv(32, 32), conv(32, 32), conv(32, 24, size=1))
        self.head = nn.Sequential(conv(24, 16), nn.Conv2d(16, 4, 1))

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        return self.head(fine + doubled(self.coarse(fine)))


def namer() -> nn.Module:
    layers = [conv(3, 16), conv(16, 32, 2), conv(32, 32), conv(32, 64, 2), conv(64, 64), conv(64, 64, 2)]
    # Dense layers, as convolutions: OpenCV 5.1's Windows build aborts in a matrix product of 14 rows.
    dense = [nn.Conv2d(64, 160, (4, 6), bias=False), nn.BatchNorm2d(160), nn.ReLU(), nn.Conv2d(160, 28, 1)]
    return nn.Sequential(*layers, *dense, nn.Flatten())


def heat_target(screen: boards.Screen) -> Array:
    """Heat, the two offsets and the log height, for each cell of the spotter's output."""
    side = SIDE // digits.STRIDE
    target = np.zeros((4, side, side), np.float32)
    middles = np.arange(side) + 0.5
    target[3] = math.log(screen.height / 16)
    for label, centre in screen.cells:
        if any(char.isdigit() for char in label):
            x, y = (value / digits.STRIDE for value in centre)
            heat = training.bell((side, side), x, y, max(0.75, screen.height / 20))
            nearest = heat > np.maximum(target[0], 0.01)
            np.copyto(target[0], heat, where=nearest)
            np.copyto(target[1], x - middles[None], where=nearest)
            np.copyto(target[2], y - middles[:, None], where=nearest)
    return target


class Samples:
    def __init__(self, dice: paint.Dice, families: list[list[fonts.Font]]) -> None:
        self.dice, self.fonts = dice, families
        self.screens: deque[tuple[Frame, Array]] = deque(maxlen=3000)
        self.patches: deque[tuple[Frame, tuple[int, int, int]]] = deque(maxlen=60000)

    def add(self) -> None:
        dice = self.dice
        screen = boards.screen(dice, self.fonts, boards.training_labels(dice), dice.spread(7, 33), (SIDE, SIDE))
        frame = paint.wear(screen.frame, dice)
        self.screens.append((frame, heat_target(screen)))
        for label, (x, y) in screen.cells:
            if not Box.of(frame).grown(-0.8 * screen.height).holds((x, y)):
                continue
            slip = screen.height * dice.choice([0.04, 0.08, 0.14])
            centre = x + dice.gauss(0, 1.2 * slip), y + dice.gauss(0, slip)
            patch = digits.patch(frame, centre, screen.height * dice.spread(0.8, 1.25), screen.pitch)
            other = SKIP, SKIP, digits.OTHER if label else digits.BLANK
            self.patches.append((self.bend(patch), digits.classes(int(label)) if label.isdigit() else other))

    def bend(self, patch: Frame) -> Frame:
        """A gentle warp stands in for handwriting and for fonts that we don't have."""
        if self.dice.chance(0.5):
            return patch
        shift = cv2.resize(self.dice.noise(4, 5, 2), digits.PATCH, interpolation=cv2.INTER_CUBIC)
        x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in digits.PATCH))
        return cv2.remap(patch, x + shift[..., 0], y + shift[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)

    def refresh(self) -> None:
        for _ in range(3 if self.screens else 200):
            self.add()

    def spotter_loss(self, net: nn.Module) -> Tensor:
        inputs, targets = [], []
        for frame, target in self.dice.choices(self.screens, k=10):
            x, y = (self.dice.randint(0, (SIDE - CROP) // 4) for _ in range(2))
            crop = frame[4 * y : 4 * y + CROP, 4 * x : 4 * x + CROP]
            inputs.append(local_contrast(training.recolour(crop, self.dice)))
            targets.append(target[:, y : y + CROP // 4, x : x + CROP // 4])
        out, want = training.forward(net, training.batch(inputs)), training.batch(targets)
        near = (want[:, :1] > 0.35).float()
        scales = torch.tensor([0.25, 0.25, 1.0])[:, None, None]
        return training.heat_loss(out[:, 0], want[:, 0]) + training.masked_l1(
            out[:, 1:] * scales, want[:, 1:] * scales, near
        )

    def namer_loss(self, net: nn.Module) -> Tensor:
        chosen = self.dice.choices(self.patches, k=96)
        patches = np.stack([training.recolour(patch, self.dice) for patch, _ in chosen])
        out = training.forward(net, training.batch(digits.standardise(patches)))
        want = torch.tensor([classes for _, classes in chosen])
        heads = enumerate((digits.HUNDREDS, digits.TENS, digits.UNITS))
        return torch.stack([cross_entropy(out[:, head], want[:, i], label_smoothing=0.002) for i, head in heads]).sum()


def main() -> None:
    args = training.arguments(__doc__, minutes=60)
    torch.manual_seed(args.seed)
    cv2.setNumThreads(1)
    samples = Samples(paint.Dice(args.seed), fonts.families(False, args.fonts))
    spotter, names = Spotter(), namer()
    lessons = [
        training.Lesson(
            spotter,
            lambda: samples.spotter_loss(spotter),
            args.checkpoints / digits.SPOTTER.name,
            {"x": torch.zeros(1, 3, 64, 64)},
            {"x": [2, 3]},
        ),
        training.Lesson(
            names,
            lambda: samples.namer_loss(names),
            args.checkpoints / digits.NAMER.name,
            {"x": torch.zeros(2, 3, 32, 48)},
            {"x": [0]},
        ),
    ]
    training.train(lessons, samples.refresh, args)


if __name__ == "__main__":
    main()
