"""Graph files, each read by the library that owns its format."""

import re
import warnings
from itertools import accumulate, product
from typing import Any

from autoplay.core.errors import BadInput
from autoplay.core.messages import Message, msg
from autoplay.puzzles.one_stroke.parse.columns import Line
from autoplay.puzzles.one_stroke.parse.draft import Draft
from autoplay.puzzles.words import shortened

_GRAPHML = re.compile(r"\W*<(?s:.{0,2000})(?<=<)graphml\b")
_DOT = re.compile(r'(?i)(?:[\s\ufeff]|//.*\n|#.*\n|/\*(?s:.*?)\*/)*+(strict\s+)?(di)?graph\s*(\w+|"[^"]*")?\s*\{')
_MOST_DOT = 200_000  # characters; pydot takes seconds over more
_MOST_DEPTH = 4  # of braces; pydot's time grows exponentially with it
_DOT_RULES = ("dir", "style", "label", "times", "count")  # DOT's other attributes only say how a line looks


def _read_graphml(text: str, draft: Draft) -> None:
    import networkx  # slow to import, as pydot is

    if "<!ENTITY" in text or len(re.findall(r"<graph[\s>]", text)) != 1:
        raise ValueError(msg("it must hold one <graph>, and define no entities"))
    graph = networkx.parse_graphml(text.lstrip(), force_multigraph=True)
    draft.directed = graph.is_directed()
    draft.nodes = {node: str(facts.get("label") or facts.get("name") or node) for node, facts in graph.nodes.data()}
    for source, target, attributes in graph.edges.data():
        draft.add(Line(0, source, target), (graph.graph.get("edge_default", {}) | attributes).items())


def _dot_nodes(end: Any) -> list[str]:
    """A line's end is a node, perhaps with a port, or several nodes in braces."""
    if isinstance(end, str):
        return [end.split('"')[1] if end.startswith('"') else end.split(":")[0]]
    if end["edges"] or end["subgraphs"]:
        raise ValueError(msg("lines are nested in a line's end; write each on its own, as in a -- b"))
    return [name for node in end["nodes"] for name in _dot_nodes(node)]


def _add_dot_lines(graph: Any, defaults: dict[str, str], draft: Draft) -> None:
    """In the order written, since `edge [dir=none]` holds from there on."""
    parts = [*graph.get_node("edge"), *graph.get_edges(), *graph.get_subgraphs()]
    for part in sorted(parts, key=lambda part: part.get_sequence()):
        attributes = defaults | {key: str(value).strip('"') for key, value in part.get_attributes().items()}
        if part.obj_dict["type"] == "node":
            defaults = attributes
        elif part.obj_dict["type"] == "edge":
            attributes.setdefault("dir", "none" if attributes.get("arrowhead") == "none" else "")
            if re.fullmatch(r"[\d.]+|\w", attributes.get("label", "")):  # a weight, or the line's own name
                del attributes["label"]
            for source, target in product(_dot_nodes(part.get_source()), _dot_nodes(part.get_destination())):
                draft.add(Line(0, source, target), [(key, attributes.get(key)) for key in _DOT_RULES])
        else:
            _add_dot_lines(part, defaults, draft)


def _read_dot(text: str, draft: Draft) -> None:
    from pydot.dot_parser import GraphParser  # pydot's own function prints its errors

    bare = re.sub(r'"[^"]*"|//.*|#.*|/\*(?s:.*?)\*/', "", text)
    if len(text) > _MOST_DOT or max(accumulate((sign == "{") - (sign == "}") for sign in bare)) > _MOST_DEPTH:
        raise ValueError(
            msg("it is limited to {most:,} characters, and subgraphs 3 deep; list the lines as a-b", most=_MOST_DOT)
        )
    graph, *others = GraphParser.parser.parse_string(text, parse_all=True)
    draft.directed, draft.is_simple = graph.get_type() == "digraph", bool(graph.get_strict())
    if others or ("--" if draft.directed else "->") in bare:
        raise ValueError(msg("it must hold one graph with --, or one digraph with ->"))
    _add_dot_lines(graph, {}, draft)


def name_of(text: str) -> str | None:
    return "GraphML" if _GRAPHML.match(text) else "DOT" if _DOT.match(text) else None


def read(name: str, text: str, draft: Draft) -> None:
    try:
        with warnings.catch_warnings(action="ignore"):  # they are for the libraries' own authors
            (_read_dot if name == "DOT" else _read_graphml)(text.lstrip("\ufeff"), draft)
    except Exception as error:  # the libraries raise errors of many classes for a malformed file
        cause = shortened(str(error), 200)
        if isinstance(cause, Message):
            raise BadInput(msg("cannot read it as {format}: {cause}", format=name, cause=cause)) from None
        # A library's own words cannot be translated, so other languages quote them.
        raise BadInput(msg("cannot read it as {format}: {report}", format=name, report=cause)) from None
