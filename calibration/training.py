"""What the training scripts share: layers, losses, a pool of fresh samples, and the loop."""

import argparse
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import onnx
import torch
from matplotlib.figure import Figure
from torch import Tensor, nn
from torch.nn import functional

from autoplay.core.geometry import Array, Frame
from calibration.synth.paint import Dice

_DECAY = 0.03
_USUAL_WEIGHT = 0.1  # where steps and decay leave a filter; it sets how far one step turns it


def arguments(description: str | None, minutes: float, can_go_on: bool = False, workers: int = 0) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--minutes", type=float, default=minutes)
    parser.add_argument("--fonts", type=Path, help="holds each font package unpacked; default: those installed")
    parser.add_argument("--checkpoints", type=Path, default=Path("build/checkpoints"), help="resumed from if there")
    parser.add_argument("--rate", type=float, default=4e-3)
    parser.add_argument("--seed", type=int, default=1)
    if can_go_on:
        parser.add_argument("--afresh", action="store_true", help="start from random weights, not the shipped ones")
    if workers:
        parser.add_argument("--workers", type=int, default=workers, help="processes, each on one core")
    return parser.parse_args()


def conv(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    layer = nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0, mode="nearest")


def batch(planes: list[Array] | Array) -> Tensor:
    return torch.from_numpy(np.stack(list(planes))).contiguous(memory_format=torch.channels_last)


def heat_loss(logits: Tensor, target: Tensor, weight: Tensor | float = 1.0) -> Tensor:
    """Cross-entropy that stops counting what is already right, per unit of target."""
    miss = (torch.sigmoid(logits) - target).abs()
    each = functional.binary_cross_entropy_with_logits(logits, target, reduction="none") * miss * weight
    return each.sum() / (target.sum() + 20)


def masked_l1(value: Tensor, target: Tensor, mask: Tensor) -> Tensor:
    return ((value - target).abs() * mask).sum() / (mask.sum() + 5)


def bell(shape: tuple[int, ...], x: float, y: float, sigma: float) -> Array:
    across, down = ((np.arange(n, dtype=np.float32) + 0.5 - at) / sigma for n, at in ((shape[1], x), (shape[0], y)))
    return np.outer(np.exp(-(down**2) / 2), np.exp(-(across**2) / 2)).astype(np.float32)


def recolour(frame: Frame, dice: Dice) -> Frame:
    frame = np.ascontiguousarray(frame[..., dice.sample(range(3), 3)])
    return 255 - frame if dice.chance(0.4) else frame


@dataclass
class Lesson:
    net: nn.Module
    loss: Callable[[], Tensor]
    model: Path
    example: dict[str, Tensor]  # each input, by name
    free_axes: dict[str, list[int]]
    validation: Callable[[], float] | None = None  # the loss on held-out skins
    curve: list[tuple[float, float]] = field(default_factory=list)  # minutes, and that loss

    def validate(self, minutes: float, plot: Path) -> None:
        if self.validation is None:
            return
        self.net.eval()
        with torch.no_grad():
            self.curve.append((minutes, self.validation()))
        self.net.train()
        print(f"{self.model.stem}: held-out loss {self.curve[-1][1]:.4f} at {minutes:.0f} min", flush=True)
        figure = Figure()
        axes = figure.subplots(subplot_kw={"title": self.model.stem, "xlabel": "minutes", "ylabel": "held-out loss"})
        axes.plot(*zip(*self.curve, strict=True))
        figure.savefig(plot)

    def export(self) -> None:
        self.net.eval()
        partial = self.model.with_suffix(".partial")
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                self.net,
                tuple(self.example.values()),
                partial,
                dynamo=False,
                opset_version=13,
                input_names=list(self.example),
                dynamic_axes=self.free_axes,
            )
        partial.replace(self.model)
        self.net.train()


def unfold(net: nn.Module, model: Path, *inputs: Tensor) -> None:
    """Load an exported model. Export folds each batch norm into its filter, so they are parted again on `inputs`."""
    graph = onnx.load(model).graph
    stored = {tensor.name: torch.tensor(onnx.numpy_helper.to_array(tensor)) for tensor in graph.initializer}
    filters = iter([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    folded: dict[str, Tensor] = {}

    def load_filter(layer: nn.Conv2d, _: object) -> None:
        weight, bias = next(filters)
        if layer.bias is None:
            folded.update(bias=bias, gain=weight.flatten(1).square().mean(1).sqrt() / _USUAL_WEIGHT + 1e-9)
            weight = weight / folded["gain"][:, None, None, None]
        else:
            layer.bias.copy_(bias)
        layer.weight.copy_(weight)

    def load_norm(layer: nn.BatchNorm2d, given: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(given[0], dim=(0, 2, 3))
        layer.running_mean.copy_(mean)
        layer.running_var.copy_(variance)
        layer.weight.copy_(folded["gain"] * (variance + layer.eps).sqrt())
        layer.bias.copy_(folded["gain"] * mean + folded["bias"])

    hooks = [layer.register_forward_pre_hook(load_filter) for layer in net.modules() if isinstance(layer, nn.Conv2d)]
    hooks += [
        layer.register_forward_pre_hook(load_norm) for layer in net.modules() if isinstance(layer, nn.BatchNorm2d)
    ]
    with torch.no_grad():
        net.eval()(*inputs)
    for hook in hooks:
        hook.remove()
    net.train()


def forward(net: nn.Module, inputs: Tensor) -> Tensor:
    # Half precision is twice as fast on a processor that has it, and many times slower on one that has not.
    with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
        return net(inputs).float()


class Muon:
    """Momentum, orthogonalised for each layer (Jordan et al., 2024). PyTorch's own takes no convolutions."""

    def __init__(self, filters: list[Tensor]) -> None:
        self.filters, self.momenta = filters, [torch.zeros_like(weight) for weight in filters]

    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.filters, self.momenta, strict=True):
            momentum.lerp_(weight.grad, 0.05)
            way = weight.grad.lerp(momentum, 0.95).flatten(1)
            way = way / (way.norm() + 1e-9)
            for _ in range(5):  # Newton-Schulz
                gram = way @ way.T
                way = 3.4445 * way + (2.0315 * gram @ gram - 4.775 * gram) @ way
            # Scaled to the size of Adam's steps, so that one rate serves both.
            weight.data.mul_(1 - rate * _DECAY).sub_(way.view(weight.shape), alpha=0.2 * rate * max(way.shape) ** 0.5)


def side_by_side(work: Callable[[int], None], nets: list[nn.Module], workers: int) -> None:
    """Each numbered worker takes its own steps on the same weights, with no lock (Niu et al., 2011)."""
    for net in nets:
        net.to(memory_format=torch.channels_last).share_memory()
    others = [torch.multiprocessing.Process(target=work, args=(number,), daemon=True) for number in range(1, workers)]
    for other in others:
        other.start()
    work(0)


def train(lessons: list[Lesson], refresh: Callable[[], None], args: argparse.Namespace, saves: bool = True) -> None:
    """The schedule runs on the clock, so that a run takes the minutes it was given on any machine."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # settled losses make many, and they are slow
    args.checkpoints.mkdir(parents=True, exist_ok=True)
    saved = [args.checkpoints / f"{lesson.model.stem}.pt" for lesson in lessons]
    for lesson, path in zip(lessons, saved, strict=True):
        if path.exists():
            lesson.net.load_state_dict(torch.load(path))
        lesson.net.to(memory_format=torch.channels_last)
    weights = [weight for lesson in lessons for weight in lesson.net.parameters()]
    inner = {id(weight) for weight in weights if weight.ndim == 4 and min(weight.shape[:2]) >= 16}
    muon = Muon([weight for weight in weights if id(weight) in inner])
    rest = [weight for weight in weights if id(weight) not in inner]
    adam = torch.optim.AdamW(rest, weight_decay=_DECAY, betas=(0.9, 0.98), fused=True)
    started, steps, reports, done = time.monotonic(), 0, 0, 0.0
    recent = np.zeros(len(lessons))
    for lesson, path in zip(lessons, saved, strict=True):
        lesson.validate(0, path.with_suffix(".png"))
    while done < 1:
        done = min(1, (time.monotonic() - started) / (60 * args.minutes))
        steps += 1
        adam.param_groups[0]["lr"] = rate = args.rate * min(1, steps / 100, 0.01 + 1.3 * (1 - done))
        refresh()
        for index, lesson in enumerate(lessons):
            lesson.net.zero_grad()
            loss = lesson.loss()
            loss.backward()
            nn.utils.clip_grad_norm_(lesson.net.parameters(), 3)
            recent[index] += (loss.item() - recent[index]) / min(steps, 200)
        adam.step()
        muon.step(rate)
        if saves and int(done * 20) > reports:
            reports = int(done * 20)
            print(f"{done:4.0%} step {steps} loss {recent.round(3)}", flush=True)
            for lesson, path in zip(lessons, saved, strict=True):
                torch.save(lesson.net.state_dict(), path)
                lesson.export()
                lesson.validate(done * args.minutes, path.with_suffix(".png"))
