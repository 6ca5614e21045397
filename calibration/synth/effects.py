"""What some games add to a plain one-stroke skin."""

from dataclasses import dataclass
from typing import Literal, Self

from calibration.synth.paint import Dice


@dataclass(frozen=True)
class Effects:
    line: Literal["plain", "neon", "shadowed", "hollow", "glassy", "shaded"] = "plain"
    node: Literal["plain", "sunk", "glow", "aura"] = "plain"  # a sunk one is hardly wider than its lines
    mark: Literal["none", "ring", "dot", "label"] = "none"  # on the middle of each line
    arrow: Literal["plain", "at the end", "repeated"] = "plain"
    has_rails: bool = False  # a twice line is two glowing rails
    has_lines_on_top: bool = False  # of the nodes
    has_free_curves: bool = False  # elbows and lopsided curves, besides the symmetric ones
    has_finger: bool = False
    has_strays: bool = False  # sparkles and icons between the lines
    has_doodles: bool = False  # fine strokes of ornament that touch the figure
    is_crowded: bool = False  # nodes may overlap

    @classmethod
    def roll(cls, dice: Dice) -> Self:
        return cls(
            line=dice.choice(["neon", "neon", "shadowed", "hollow", "glassy", "shaded"])
            if dice.chance(0.3)
            else "plain",
            node=dice.choice(["sunk", "sunk", "glow", "aura"]) if dice.chance(0.36) else "plain",
            mark=dice.choice(["ring", "ring", "ring", "dot", "label"]) if dice.chance(0.18) else "none",
            arrow=dice.choice(["at the end", "repeated"]) if dice.chance(0.2) else "plain",
            has_rails=dice.chance(0.2),
            has_lines_on_top=dice.chance(0.08),
            has_free_curves=dice.chance(0.6),
            has_finger=dice.chance(0.1),
            has_strays=dice.chance(0.3),
            has_doodles=dice.chance(0.2),
            is_crowded=dice.chance(0.1),
        )


NONE = Effects()
