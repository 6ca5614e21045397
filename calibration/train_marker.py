"""Train the network that marks nodes, lines and arrows: python -m calibration.train_marker

It goes on from its checkpoint, or else from the shipped model. `calibration.ship` ships the result.
"""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from autoplay.core.geometry import Array, Box, Frame
from autoplay.puzzles.one_stroke.read import ink
from autoplay.vision.network import local_contrast
from calibration import training
from calibration.skins import stored
from calibration.skins.crops import Crops
from calibration.synth import figures, fonts, lookalikes, paint
from calibration.synth.effects import NONE, Effects
from calibration.synth.lines import FINE, stroke
from calibration.training import conv, doubled

SIDE, CROP = 256, 160
HALF = SIDE // ink.STRIDE
FROM_SKINS = 0.35  # of screens, each of which gives two samples; the painted keep what no skin shows


class Block(nn.Module):
    """Depth at little cost. It starts as the identity."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.inner, self.outer = conv(channels, channels), nn.Conv2d(channels, channels, 1)
        nn.init.zeros_(self.outer.weight)
        nn.init.zeros_(self.outer.bias)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.outer(self.inner(x))


class Marker(nn.Module):
    """A U-Net that sees about 200 pixels across, enough for the largest node and its lines."""

    def __init__(self) -> None:
        super().__init__()
        self.down2 = conv(3, 16, 2, size=4)
        self.down4 = nn.Sequential(conv(16, 32, 2), conv(32, 32))
        self.down8 = nn.Sequential(conv(32, 48, 2), conv(48, 48))
        self.down16 = nn.Sequential(conv(48, 64, 2), conv(64, 64), conv(64, 64), Block(64), conv(64, 48, size=1))
        self.up8 = nn.Sequential(conv(48, 48), Block(48), conv(48, 32, size=1))
        self.up4 = nn.Sequential(conv(32, 32), conv(32, 16, size=1))
        self.head = nn.Sequential(conv(16, 16), nn.Conv2d(16, 11, 1))

    def forward(self, x: Tensor) -> Tensor:
        at2 = self.down2(x)
        at4 = self.down4(at2)
        at8 = self.down8(at4)
        at8 = self.up8(at8 + doubled(self.down16(at8)))
        at4 = self.up4(at4 + doubled(at8))
        return self.head(at2 + doubled(at4))


def targets(screen: figures.Screen) -> tuple[Array, Array]:
    """The maps at half size (then the nodes' discs, and the figure's surroundings), and the ink at full size."""
    half = np.zeros((9, HALF, HALF), np.float32)
    half[ink.RADIUS] = math.log(screen.radius / 8)
    for x, y in screen.graph.nodes / 2:
        heat = training.bell((HALF, HALF), x, y, max(1, screen.radius / 6))
        np.maximum(half[ink.NODE], heat, out=half[ink.NODE])
        cv2.circle(half[7], (int(x), int(y)), round(screen.radius * 0.45), 1, -1)
    for (x, y), way in screen.arrows:
        heat = training.bell((HALF, HALF), x / 2, y / 2, 1.5)
        np.copyto(half[ink.WAY], way[:, None, None], where=heat > half[ink.ARROW])
        np.maximum(half[ink.ARROW], heat, out=half[ink.ARROW])
    lines, double, middles = np.zeros((3, SIDE * FINE, SIDE * FINE), np.uint8)
    for line in screen.graph.lines:
        two = screen.doubled and line.times == 2
        width = max(2.5, 2 * screen.half_gauge + screen.width if two else screen.width)
        stroke(lines, line.path, width, 255)
        stroke(middles, line.path, max(2.5, 0.3 * screen.width), 255)
        if two:
            stroke(double, line.path, width, 255)
    half[ink.DOUBLE] = cv2.resize(double, (HALF, HALF), interpolation=cv2.INTER_AREA) / 255
    half[ink.RIDGE] = cv2.resize(middles, (HALF, HALF), interpolation=cv2.INTER_AREA) / 255
    half[8] = cv2.dilate(half[ink.RIDGE], np.ones((25, 25), np.uint8)) > 0
    return half.astype(np.float16), cv2.resize(lines, (SIDE, SIDE), interpolation=cv2.INTER_AREA)


class Samples:
    def __init__(self, dice: paint.Dice, families: list[list[fonts.Font]], scenes: Path) -> None:
        self.dice, self.fonts, self.crops = dice, families, Crops(scenes, dice, families)
        self.screens: deque[tuple[Frame, Array, Array]] = deque(maxlen=3000)

    def _radius(self) -> float:
        """A coarse look meets any size of node, and a close one a few."""
        return self.dice.spread(2.2, 30) if self.dice.chance(0.3) else self.dice.spread(7, 15)

    def add_drawn(self) -> None:
        whole = self.crops.screen()
        for _ in range(2):
            screen = self.crops.square(whole, self._radius(), SIDE)
            self.screens.append((screen.frame, *targets(screen)))

    def add_painted(self) -> None:
        dice = self.dice
        if dice.chance(0.16):
            frame = lookalikes.page(dice, self.fonts, SIDE)
            self.screens.append((frame, np.zeros((9, HALF, HALF), np.float16), np.zeros((SIDE, SIDE), np.uint8)))
            return
        radius = self._radius()
        # A close look enlarges a small figure, and its wear with it.
        side = dice.randint(SIDE // 2, SIDE) if radius > 8 and dice.chance(0.4) else SIDE
        radius *= side / SIDE
        span = min(450, max(50, radius * dice.spread(9, 45)))
        x, y = ((side - span) / 2 + dice.uniform(-0.2, 0.2) * side for _ in range(2))
        effects = Effects.roll(dice) if dice.chance(0.7) else NONE
        screen = figures.screen(dice, self.fonts, (side, side), Box(x, y, span, span), radius, False, effects)
        screen = replace(screen, frame=paint.wear(screen.frame, dice)).zoomed(SIDE / side)
        self.screens.append((screen.frame, *targets(screen)))

    def refresh(self) -> None:
        for _ in range(1 if self.screens else 100):
            if self.dice.chance(FROM_SKINS):
                self.add_drawn()
            else:
                self.add_painted()

    def crop(self) -> tuple[Array, Array]:
        frame, half, lines = self.dice.choice(self.screens)
        x, y = (self.dice.randint(0, (SIDE - CROP) // 2) for _ in range(2))
        window = np.s_[2 * y : 2 * y + CROP, 2 * x : 2 * x + CROP]
        frame, lines = frame[window], lines[window]
        half = half[:, y : y + CROP // 2, x : x + CROP // 2].astype(np.float32)
        for axis in (0, 1):
            if self.dice.chance(0.5):
                frame, lines, half = cv2.flip(frame, axis), np.flip(lines, axis), np.flip(half, axis + 1)
                half[ink.WAY][1 - axis] *= -1
        if self.dice.chance(0.3):
            frame, lines, half = cv2.transpose(frame), lines.T, half.transpose(0, 2, 1)
            half[ink.WAY] = half[ink.WAY][::-1].copy()
        blocks = [lines[row::2, col::2] / np.float32(255) for row in (0, 1) for col in (0, 1)]
        return local_contrast(training.recolour(frame, self.dice)), np.concatenate([half[:7], blocks, half[7:]])

    def loss(self, net: nn.Module) -> Tensor:
        inputs, wanted = zip(*(self.crop() for _ in range(10)), strict=True)
        out = training.forward(net, training.batch(list(inputs))).contiguous()
        want = torch.from_numpy(np.stack(wanted))
        node, radius, arrow, way, double, ridge, lines = out.split([1, 1, 1, 2, 1, 1, 4], dim=1)
        # What lies under a node cannot be seen. Far from any figure, a border looks just like the middle of a long
        # line, and missing a line is the worse mistake.
        outside = (1 - want[:, 11:12]) * (0.1 + 0.9 * want[:, 12:])
        return (
            2 * training.heat_loss(node[:, 0], want[:, ink.NODE])
            + 0.5 * training.masked_l1(radius[:, 0], want[:, ink.RADIUS], (want[:, ink.NODE] > 0.3).float())
            + 1.6 * training.heat_loss(arrow[:, 0], want[:, ink.ARROW])
            + 0.5 * training.masked_l1(way, want[:, ink.WAY], (want[:, ink.ARROW, None] > 0.3).float())
            + training.heat_loss(double[:, 0], want[:, ink.DOUBLE]) * (want[:, ink.DOUBLE].sum() + 20) / 800
            + training.heat_loss(ridge[:, 0], want[:, ink.RIDGE], outside[:, 0] * (1 + want[:, ink.RIDGE] / 2))
            + 2 * training.heat_loss(lines, want[:, ink.INK], outside)
        )


def _validation() -> Callable[[nn.Module], float]:
    """The loss on the same crops of held-out skins, each time."""
    samples = Samples(paint.Dice(0), [], stored.HELD_OUT)
    for _ in range(150):
        samples.add_drawn()

    def loss(net: nn.Module) -> float:
        samples.dice.seed(0)
        return float(np.mean([samples.loss(net).item() for _ in range(24)]))

    return loss


def main() -> None:
    args = training.arguments(__doc__, minutes=60, can_go_on=True)
    torch.manual_seed(args.seed)
    cv2.setNumThreads(1)
    samples, net = Samples(paint.Dice(args.seed), fonts.families(False, args.fonts), stored.TRAINING), Marker()
    samples.refresh()
    if not args.afresh:
        training.unfold(net, ink.MARKER, training.batch([samples.crop()[0] for _ in range(40)]))
    model = args.checkpoints / ink.MARKER.name
    example, validation = {"x": torch.zeros(1, 3, 64, 64)}, _validation()
    lesson = training.Lesson(net, lambda: samples.loss(net), model, example, {"x": [2, 3]}, lambda: validation(net))
    training.train([lesson], samples.refresh, args)


if __name__ == "__main__":
    main()
