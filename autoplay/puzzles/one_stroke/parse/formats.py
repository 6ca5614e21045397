"""Graph files, each read by the library that owns its format."""

import re
import warnings
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import Any

from autoplay.core.errors import BadInput
from autoplay.puzzles.one_stroke.parse.columns import Line
from autoplay.puzzles.one_stroke.parse.draft import Draft

_MOST_DOT = 200_000  # characters; pydot takes seconds over more
_MOST_DEPTH = 4  # of braces; pydot's time grows exponentially with it
_COMMENTS = r"(?:\s|//.*\n|#.*\n|/\*(?s:.*?)\*/)*+"
_DOT_RULES = ("dir", "style", "label", "times", "count")  # DOT's other attributes only say how a line looks


def _copy(graph: Any, draft: Draft) -> None:
    draft.directed = graph.is_directed()
    draft.nodes = {
        str(node): str(facts.get("label") or facts.get("name") or node) for node, facts in graph.nodes.data()
    }
    for source, target, attributes in graph.edges.data():
        draft.add(Line(0, str(source), str(target)), (graph.graph.get("edge_default", {}) | attributes).items())


def _read_graphml(text: str, draft: Draft) -> None:
    import networkx  # slow to import, as pydot is

    if "<!ENTITY" in text or len(re.findall(r"<graph[\s>]", text)) != 1:
        raise ValueError("it must hold one <graph>, and define no entities")
    _copy(networkx.parse_graphml(text.lstrip("\ufeff \n"), force_multigraph=True), draft)


def _read_gml(text: str, draft: Draft) -> None:
    import networkx

    _copy(networkx.parse_gml(re.sub(r"\bgraph\s*\[", "graph [ multigraph 1 ", text, count=1), label=None), draft)


def _dot_nodes(end: Any) -> list[str]:
    """A line's end is a node, perhaps with a port, or several nodes in braces."""
    if isinstance(end, str):
        return [end.split('"')[1] if end.startswith('"') else end.split(":")[0]]
    if end["edges"] or end["subgraphs"]:
        raise ValueError("lines are nested in a line's end; write each on its own, as in a -- b")
    return [name for node in end["nodes"] for name in _dot_nodes(node)]


def _dot_lines(graph: Any, defaults: dict[str, str]) -> Iterator[tuple[Line, dict[str, str]]]:
    """In the order written, since `edge [dir=none]` holds from there on."""
    parts = [*graph.get_node("edge"), *graph.get_edges(), *graph.get_subgraphs()]
    for part in sorted(parts, key=lambda part: part.get_sequence()):
        attributes = defaults | {key: str(value).strip('"') for key, value in part.get_attributes().items()}
        if part.obj_dict["type"] == "node":
            defaults = attributes
        elif part.obj_dict["type"] == "edge":
            for source in _dot_nodes(part.get_source()):
                yield from ((Line(0, source, target), attributes) for target in _dot_nodes(part.get_destination()))
        else:
            yield from _dot_lines(part, defaults)


def _read_dot(text: str, draft: Draft) -> None:
    from pydot.dot_parser import GraphParser  # pydot's own function prints its errors

    bare = re.sub(r'"[^"]*"|//.*|#.*|/\*(?s:.*?)\*/', "", text)
    if len(text) > _MOST_DOT or max(accumulate((sign == "{") - (sign == "}") for sign in bare)) > _MOST_DEPTH:
        raise ValueError(f"it is limited to {_MOST_DOT:,} characters, and subgraphs 3 deep; list the lines as a-b")
    graph, *others = GraphParser.parser.parse_string(text, parse_all=True)
    draft.directed = graph.get_type() == "digraph"
    draft.is_simple = bool(graph.get_strict())
    if others or ("--" if draft.directed else "->") in bare:
        raise ValueError("it must hold one graph with --, or one digraph with ->")
    for line, attributes in _dot_lines(graph, {}):
        attributes.setdefault("dir", "none" if attributes.get("arrowhead") == "none" else "")
        rules = {key: value for key, value in attributes.items() if key in _DOT_RULES}
        is_plain_label = re.fullmatch(r"[\d.]+|\w", rules.get("label", ""))  # a weight, or the line's own name
        draft.add(line, [(key, value) for key, value in rules.items() if not (key == "label" and is_plain_label)])


_FORMATS: dict[str, tuple[re.Pattern[str], Callable[[str, Draft], None]]] = {
    "GraphML": (re.compile(r"\W*<(?s:.{0,2000})(?<=<)graphml\b"), _read_graphml),
    "DOT": (re.compile(rf'\ufeff?{_COMMENTS}(strict\s+)?(di)?graph\s*(\w+|"[^"]*")?\s*\{{', re.IGNORECASE), _read_dot),
    "GML": (re.compile(rf"\ufeff?{_COMMENTS}((Creator|Version)\b.*\s+)*graph\s*\[\s*[a-z]+\s"), _read_gml),
}


def name_of(text: str) -> str | None:
    return next((name for name, (opening, _) in _FORMATS.items() if opening.match(text)), None)


def read(name: str, text: str, draft: Draft) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):  # they are for the libraries' own authors
            _FORMATS[name][1](text.lstrip("\ufeff"), draft)
    except Exception as error:  # the libraries raise errors of many classes for a malformed file
        raise BadInput(f"cannot read it as {name}: {str(error)[:200]}") from None
