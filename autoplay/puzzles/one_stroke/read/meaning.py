"""From a figure's bare lines to its puzzle. Every colour and mark must be explained, or the figure is refused."""

from dataclasses import dataclass, replace

import numpy as np

from autoplay.core.geometry import Array
from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke import rules
from autoplay.puzzles.one_stroke.read import stacked, traits, under_way
from autoplay.puzzles.one_stroke.read.appearance import Appearance
from autoplay.puzzles.one_stroke.read.counter import Counter
from autoplay.puzzles.one_stroke.read.under_way import Sense
from autoplay.puzzles.one_stroke.rules import Edge, OneStroke
from autoplay.puzzles.one_stroke.solve import has_trail, is_solvable

_MOST_INKS = 3  # for plain lines, twice lines and arrows
_FEWEST_NODES = 6  # of a figure with warps


@dataclass(frozen=True)
class Meaning:
    puzzle: OneStroke  # any lines that were added come last
    drawn: tuple[int, ...] = ()
    doubt: str | None = None  # why it may be wrong
    doubtful_nodes: tuple[int, ...] = ()
    is_worth_a_try: bool = False  # in spite of the doubt, since play sees what the game does with each move
    maybe_drawn: tuple[int, ...] = ()


def _nodes_of(figure: OneStroke, lines: Array) -> tuple[int, ...]:
    return tuple(np.unique(rules.ends(figure)[lines]).tolist())


def _could_be_played(figure: OneStroke, ink: Array) -> bool:
    """Whether one stroke draws the ink once, with its arrows, and goes on over the rest."""
    lines = rules.table(figure)[:, :3]
    backwards = lines[ink][:, [1, 0, 2]]
    return any(has_trail(backwards, head) and has_trail(lines[~ink], head) for head in _nodes_of(figure, ink))


def _went_further(figure: OneStroke, looks: Appearance, ink: Array) -> bool:
    """Whether a node off the ink looks visited, as it does after the first pass over a twice line."""
    is_on_ink = np.isin(np.arange(len(figure.nodes)), _nodes_of(figure, ink))
    has_visited_look = (group[is_on_ink].all() and group[~is_on_ink].any() for group in looks.node_looks)
    return len(looks.node_looks) == 2 and any(has_visited_look)


def _half_drawn(figure: OneStroke, looks: Appearance, red: Array, ink: Array, counter: Counter) -> Meaning:
    """Ink hides what a line was. That is safe to pass over only where no twice line shows, and none is needed."""
    whole, drawn = rules.with_times(figure, red & ~ink, 2), tuple(np.flatnonzero(ink).tolist())
    is_plain = all(edge.times == 1 for edge in whole.edges) and _could_be_played(whole, ink)
    if is_plain and not (_went_further(figure, looks, ink) or counter.shows_more_than(len(drawn), len(whole.edges))):
        return Meaning(whole, drawn)
    doubt = msg("it is partly drawn, and the ink may hide lines to be drawn twice")
    return Meaning(whole, drawn, doubt, _nodes_of(figure, ink), is_worth_a_try=True)


def _with_hidden_lines(puzzle: OneStroke, stretches: list[tuple[int, int]], counter: Counter) -> Meaning:
    hidden = tuple(Edge.model_validate({"from": a, "to": b}) for a, b in stretches)
    for edges in (puzzle.edges + hidden, puzzle.edges):
        if counter.shows(0, sum(edge.times for edge in edges)):
            return Meaning(puzzle.model_copy(update={"edges": edges}))
    return Meaning(
        puzzle, doubt=msg("some lines are stronger, as if others lay along them"), doubtful_nodes=stretches[0]
    )


def _special_nodes(puzzle: OneStroke, looks: Appearance, start: int | None) -> tuple[int, ...]:
    """Nodes with a mark that a start does not explain: a pair, as warps are, or one in the colour of some arrows."""
    usual, *groups = looks.node_looks
    if not 1 <= len(groups) <= 2 or usual.mean() < 0.6 or len(usual) < _FEWEST_NODES:
        return ()
    table = rules.table(puzzle)
    is_odd = np.bincount(table[:, :2].ravel(), np.repeat(table[:, 3], 2)) % 2 == 1
    is_by_the_start = np.isin(np.arange(len(usual)), table[(table[:, :2] == start).any(axis=1), :2])
    arrows = [lines for lines in looks.inks[1:] if table[lines, 2].all()]
    special = np.zeros_like(usual)
    for group in (group for group in groups if looks.is_marked(group, usual)):
        is_a_pair = group.sum() == 2 and not (group <= is_odd).all() and not (group <= is_by_the_start).all()
        is_a_switch = group.sum() == 1 and any(looks.has_colour_of(int(group.argmax()), lines) for lines in arrows)
        special |= group & (is_a_pair or is_a_switch)
    return tuple(np.flatnonzero(special).tolist())


def _unexplained_colour(puzzle: OneStroke, looks: Appearance) -> Array | None:
    """In a figure with no trail, lines of a second colour that are neither twice lines nor arrows."""
    inks = looks.inks
    if len(inks) > _MOST_INKS or traits.is_one_colour(looks.colours, looks.page):
        return None
    is_special = np.array([edge.times > 1 or edge.one_way for edge in puzzle.edges])
    plain = [lines for lines in inks if not is_special[lines].all()]
    return plain[1] if len(plain) > 1 else None


def red_lines(figure: OneStroke, looks: Appearance) -> Array:
    """Those whose colour says twice. None do in a game that has lines of every colour."""
    has_rails = any(edge.times > 1 for edge in figure.edges)
    is_many_coloured = len(looks.inks) > _MOST_INKS and is_solvable(figure)
    return traits.twice_lines(looks.colours, looks.page, has_rails) & (not is_many_coloured)


def _doubt_of_red(figure: OneStroke, looks: Appearance, red: Array) -> Meaning | None:
    """Twice lines must be plainly red or pink, and leave the figure a trail; with marked nodes, none can tell."""
    if not red.any():
        return None
    twice = rules.with_times(figure, red, 2)
    shades = (np.median(looks.colours[lines & red], axis=0) for lines in looks.inks if (lines & red).any())
    if (figure.marked or is_solvable(twice)) and all(traits.is_truly_red(shade, looks.page) for shade in shades):
        return None
    guess = twice if is_solvable(twice) else figure
    doubt = msg("its redder lines may or may not be twice lines")
    return Meaning(guess, (), doubt, _nodes_of(figure, red), is_worth_a_try=is_solvable(guess))


def _fresh(figure: OneStroke, looks: Appearance, red: Array, counter: Counter) -> Meaning:
    puzzle, mark = rules.with_times(figure, red, 2), looks.marked_node
    if special := _special_nodes(puzzle, looks, mark):
        figure, puzzle = (each.model_copy(update={"marked": special}) for each in (figure, puzzle))
    if doubted := _doubt_of_red(figure, looks, red):
        return doubted
    if stretches := stacked.stretches(puzzle, looks):
        return _with_hidden_lines(puzzle, stretches, counter)
    if special:
        return Meaning(puzzle)
    if not is_solvable(puzzle):
        if (lines := _unexplained_colour(puzzle, looks)) is not None:
            doubt = msg("it has no trail unless the colour of some lines means something")
            guess = rules.with_times(puzzle, lines, 2)
            return Meaning(guess, (), doubt, _nodes_of(figure, lines), is_worth_a_try=is_solvable(guess))
        return Meaning(puzzle)
    started = puzzle.model_copy(update={"start": mark})
    return Meaning(started if is_solvable(started) else puzzle)  # else the mark means something else


def explain(figure: OneStroke, looks: Appearance, counter: Counter) -> Meaning:
    """`figure` has only rails as twice lines."""
    red = red_lines(figure, looks)
    sense, ink = under_way.find(figure, looks, red, counter)
    if sense is Sense.UNDER_WAY:
        return _half_drawn(figure, looks, red, ink, counter)
    if sense is Sense.UNCLEAR:
        doubt = msg("its red lines may be drawn already, or be lines to draw twice")
        found = Meaning(rules.with_times(figure, red, 2), (), doubt, _nodes_of(figure, ink), is_worth_a_try=True)
    else:
        found = _fresh(figure, looks, red, counter)
    return replace(found, maybe_drawn=tuple(np.flatnonzero(ink).tolist()))
