"""Train the networks that score proposed nodes and lines: python -m calibration.train_scorers

They learn from the marker among the checkpoints, or else from the shipped one, and go on from their own checkpoints
or the shipped models. `calibration.ship` ships the result.
"""

from collections import deque
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from autoplay.core.geometry import Array
from autoplay.puzzles.one_stroke.read import ink, scores
from autoplay.vision import network
from calibration import proposals, training
from calibration.proposals import Examples
from calibration.skins import stored
from calibration.skins.crops import Crops
from calibration.synth import figures, fonts, paint
from calibration.training import conv

WIDTH = 64  # features of a node, or of a column of a strip
SCREENS = 8  # in a batch
FROM_SKINS = 0.45  # share of screens; the painted ones keep what no skin happens to show
MOST = 20  # proposals of one screen in a batch


class Pointwise(nn.Conv2d):
    """Exported as a convolution, but trained as a matrix product, which needs no compiling for each new size."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs, 1)

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return super().forward(x)
        return functional.linear(x.permute(0, 2, 3, 1), self.weight.flatten(1), self.bias).permute(0, 3, 1, 2)


def _dense(inputs: int) -> nn.Module:
    return nn.Sequential(Pointwise(inputs, WIDTH), nn.ReLU())


def _padded(planes: Array, axis: int, multiple: int) -> Array:
    """Convolutions are compiled for each size of batch, so there are to be few sizes."""
    count = planes.shape[axis]
    return planes.take(np.arange(count + -count % multiple), axis, mode="wrap")


def _normed(layer: nn.Conv2d) -> nn.Module:
    return nn.Sequential(layer, nn.BatchNorm2d(layer.out_channels), nn.ReLU(inplace=True))


def _usual(features: Tensor, odds: Tensor) -> Tensor:
    """The mean over the proposals, each counted by how likely it is."""
    weight = torch.sigmoid(odds)
    return (features * weight).sum(0, keepdim=True) / (weight.sum(0, keepdim=True) + 0.3)


class NodeScorer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            conv(scores.CHANNELS, 16, 2, size=4),
            conv(16, 32, 2),
            conv(32, 32),
            conv(32, 48, 2),
            _normed(nn.Conv2d(48, WIDTH, 3, bias=False)),
        )
        self.first = Pointwise(WIDTH, 1)
        self.last = nn.Sequential(_dense(4 * WIDTH), _dense(WIDTH), Pointwise(WIDTH, scores.SIZE))

    def judge(self, features: Tensor) -> Tensor:
        first = self.first(features)
        usual = _usual(features, first).expand_as(features)
        most = (features * torch.sigmoid(first)).amax(0, keepdim=True).expand_as(features)
        last = self.last(torch.cat([features, usual, most, (features - usual).abs()], 1))
        return torch.cat([first, last], 1).flatten(1)

    def forward(self, patches: Tensor) -> Tensor:
        return self.judge(self.trunk(patches))


class LineScorer(nn.Module):
    """Features for each column of the ribbon; then, for each strip, their largest and their mean."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(
            conv(scores.CHANNELS, 16, 2, size=4),
            _normed(nn.Conv2d(16, 32, 3, (2, 1), 1, bias=False)),
            _normed(nn.Conv2d(32, WIDTH, (len(scores.ACROSS) // 4, 1), bias=False)),
            _normed(nn.Conv2d(WIDTH, WIDTH, (1, 3), padding=(0, 1), bias=False)),
        )
        self.alone = _dense(2 * WIDTH)
        self.first = Pointwise(WIDTH, 1)
        self.context = Pointwise(WIDTH, WIDTH)
        self.compare = Pointwise(2 * WIDTH, WIDTH)
        self.last = nn.Sequential(_dense(3 * WIDTH), _dense(WIDTH), Pointwise(WIDTH, scores.WAY.stop - 1))

    @staticmethod
    def _pooled(features: Tensor, columns: Tensor) -> Tensor:
        strips = functional.embedding(columns, features[0, :, 0].transpose(0, 1).contiguous())
        return torch.cat([strips.max(1).values, strips.mean(1)], 1)[:, :, None, None]

    def judge(self, features: Tensor, columns: Tensor) -> Tensor:
        pooled = self._pooled(features, columns)
        alone = self.alone(pooled)
        first = self.first(alone)
        usual = _usual(pooled[:, WIDTH:], first)
        compared = torch.relu(self.compare(torch.cat([features, (features - usual).abs()], 1)) + self.context(usual))
        last = self.last(torch.cat([alone, self._pooled(compared, columns)], 1))
        return torch.cat([first, last], 1).flatten(1)

    def forward(self, ribbon: Tensor, columns: Tensor) -> Tensor:
        return self.judge(self.trunk(ribbon), columns)


def _losses(out: Tensor, answers: Tensor) -> Tensor:
    """(n,), over the answers that are known."""
    is_known, wanted = ~answers.isnan(), answers.nan_to_num()

    def binary(channel: int, answer: int) -> Tensor:
        each = functional.binary_cross_entropy_with_logits(out[:, channel], wanted[:, answer], reduction="none")
        return each * is_known[:, answer]

    total = binary(scores.PRESENT, scores.PRESENT) + 0.3 * binary(scores.FIRST, scores.PRESENT)
    size = functional.smooth_l1_loss(out[:, scores.SIZE], wanted[:, scores.SIZE], reduction="none", beta=0.2)
    total = total + 0.1 * size * is_known[:, scores.SIZE]
    if answers.shape[1] > scores.WAY.start:
        way = functional.cross_entropy(out[:, scores.WAY], wanted[:, scores.WAY.start].long(), reduction="none")
        total = total + way * is_known[:, scores.WAY.start]
        total = total + binary(scores.DOUBLED, scores.DOUBLED) + binary(scores.ON_LINES, scores.ON_LINES)
    return total


def _chances(examples: Examples) -> Array:
    """Most proposals are soon easy, so those are drawn less often, and weigh more when they are."""
    chances = np.clip(0.2 + 4 * examples.losses, 0, 1)
    return chances * min(1, MOST / chances.sum())


class Samples:
    def __init__(self, dice: paint.Dice, families: list[list[fonts.Font]], scenes: Path) -> None:
        self.dice, self.fonts, self.crops = dice, families, Crops(scenes, dice, families)
        self.nodes: deque[Examples] = deque(maxlen=12_000)
        self.lines: deque[Examples] = deque(maxlen=8_000)

    def _add(self, screen: figures.Screen) -> None:
        nodes, lines = proposals.on_screen(self.dice, screen)
        self.nodes.extend(filter(None, [nodes]))
        self.lines.extend(filter(None, [lines]))

    def add_drawn(self) -> None:
        self._add(self.crops.close_look(self.crops.screen(), proposals.close_radius(self.dice)))

    def refresh(self) -> None:
        for _ in range(1 if self.lines else 150):
            if self.dice.chance(FROM_SKINS):
                self.add_drawn()
            elif self.dice.chance(0.85):
                self._add(proposals.painted(self.dice, self.fonts))
            else:
                self.nodes.extend(filter(None, [proposals.on_lookalike(self.dice, self.fonts)]))

    def _recoloured(self, packed: Array) -> Array:
        """Channels first, in bytes -> as the network takes it."""
        order = self.dice.sample(range(3), 3)
        planes = packed[[*order, *(3 + channel for channel in order), *range(6, scores.CHANNELS)]].astype(np.float32)
        planes *= 1 / proposals.LEVELS
        planes[: scores.AGAINST_LINES.stop] *= self.dice.choice([-1, 1])
        return planes

    def _loss(self, pool: deque[Examples], judge: Callable[[list[list[Array]], list[Array]], Tensor]) -> Tensor:
        screens = self.dice.choices(pool, k=SCREENS)
        drawn, weights = [], []
        for examples in screens:
            chances = _chances(examples)
            chosen = [index for index, chance in enumerate(chances) if self.dice.chance(chance)] or [0]
            self.dice.shuffle(chosen)
            drawn.append(chosen)
            weights.append(chances.max() / chances[chosen])
        inputs = [[screen.inputs[index] for index in chosen] for screen, chosen in zip(screens, drawn, strict=True)]
        answers = [screen.answers[chosen] for screen, chosen in zip(screens, drawn, strict=True)]
        out = judge(inputs, answers)
        losses = _losses(out, torch.from_numpy(np.vstack(answers)))
        for screen, chosen, seen in zip(screens, drawn, losses.detach().split(list(map(len, drawn))), strict=True):
            screen.losses[chosen] = seen.numpy()
        return (losses * torch.from_numpy(np.concatenate(weights)).float()).sum() / (SCREENS * MOST)

    def patches(self, screen: list[Array]) -> Array:
        planes = self._recoloured(np.stack(screen, axis=1)).swapaxes(0, 1)
        planes = np.rot90(planes, self.dice.randrange(4), (2, 3))
        return planes[..., :: self.dice.choice([-1, 1])]

    def ribbon(self, screen: list[Array], answers: Array) -> Array:
        """Some strips are turned end for end, and their answers with them."""
        strips = []
        for strip, answer in zip(screen, answers, strict=True):
            if self.dice.chance(0.5):
                strip = strip[:, :, ::-1].copy()
                strip[scores.ARROW] *= -1
                if answer[scores.WAY.start] > scores.BOTH_WAYS:
                    answer[scores.WAY.start] = scores.FORWARD + scores.BACKWARD - answer[scores.WAY.start]
            strips.append(strip[:, :: self.dice.choice([-1, 1])])
        return self._recoloured(np.concatenate(strips, axis=2))

    def node_loss(self, net: NodeScorer) -> Tensor:
        def judge(inputs: list[list[Array]], _: list[Array]) -> Tensor:
            patches = np.concatenate([self.patches(screen) for screen in inputs])
            features = net.trunk(training.batch(_padded(patches, 0, 8)))[: len(patches)]
            return torch.cat([net.judge(part) for part in features.split(list(map(len, inputs)))])

        return self._loss(self.nodes, judge)

    def line_loss(self, net: LineScorer) -> Tensor:
        def judge(inputs: list[list[Array]], answers: list[Array]) -> Tensor:
            ribbons = list(map(self.ribbon, inputs, answers))
            features = net.trunk(training.batch([_padded(np.concatenate(ribbons, axis=2), 2, 512)]))
            lengths = [ribbon.shape[2] // scores.COLUMN_STRIDE for ribbon in ribbons]
            parts = features[..., : sum(lengths)].split(lengths, dim=3)
            columns = [scores.columns([strip.shape[2] for strip in screen]) for screen in inputs]
            return torch.cat(list(map(net.judge, parts, map(torch.from_numpy, columns))))

        return self._loss(self.lines, judge)


def _mean_loss(screens: deque[Examples], judge: Callable[[list[Array]], Tensor]) -> float:
    """Of a whole screen."""
    losses = [_losses(judge(screen.inputs), torch.from_numpy(screen.answers)).sum().item() for screen in screens]
    return float(np.mean(losses))


def _as_patches(patches: list[Array]) -> Tensor:
    return torch.tensor(np.stack(patches) / np.float32(proposals.LEVELS))


def _as_ribbon(strips: list[Array]) -> tuple[Tensor, Tensor]:
    ribbon = np.concatenate(strips, axis=2)[None] / np.float32(proposals.LEVELS)
    return torch.tensor(ribbon), torch.from_numpy(scores.columns([strip.shape[2] for strip in strips]))


def _follow_marker(checkpoints: Path) -> None:
    """Take the marker's newest checkpoint, so that both can be trained at once."""
    if (checkpoints / ink.MARKER.name).exists():
        ink.MARKER = checkpoints / ink.MARKER.name
        network.load.cache_clear()


def main() -> None:
    args = training.arguments(__doc__, minutes=60, can_go_on=True)
    torch.manual_seed(args.seed)
    cv2.setNumThreads(1)
    _follow_marker(args.checkpoints)
    samples = Samples(paint.Dice(args.seed), fonts.families(False, args.fonts), stored.TRAINING)
    samples.refresh()
    held_out = Samples(paint.Dice(0), [], stored.HELD_OUT)
    for _ in range(120):
        held_out.add_drawn()
    nodes, lines = NodeScorer(), LineScorer()
    patches = torch.tensor(np.concatenate([samples.patches(screen.inputs) for screen in samples.nodes]))
    ribbon, columns = _as_ribbon([strip for screen in samples.lines for strip in screen.inputs[:3]])
    if not args.afresh:
        training.unfold(nodes, scores.NODE_SCORER, patches)
        training.unfold(lines, scores.LINE_SCORER, ribbon, columns)
    lessons = [
        training.Lesson(
            nodes,
            lambda: samples.node_loss(nodes),
            args.checkpoints / scores.NODE_SCORER.name,
            {"patches": patches[:5]},
            {"patches": [0]},
            lambda: _mean_loss(held_out.nodes, lambda patches: nodes(_as_patches(patches))),
        ),
        training.Lesson(
            lines,
            lambda: samples.line_loss(lines),
            args.checkpoints / scores.LINE_SCORER.name,
            {"ribbon": ribbon[..., :64], "columns": torch.from_numpy(scores.columns([40, 24]))},
            {"ribbon": [3], "columns": [0, 1]},
            lambda: _mean_loss(held_out.lines, lambda strips: lines(*_as_ribbon(strips))),
        ),
    ]

    def refresh() -> None:
        if samples.dice.chance(0.005):
            _follow_marker(args.checkpoints)
        samples.refresh()

    training.train(lessons, refresh, args)


if __name__ == "__main__":
    main()
