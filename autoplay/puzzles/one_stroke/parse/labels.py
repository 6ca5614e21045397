"""Sorts statements by their labels and calls: into settings, notes, and those that hold the lines. Nothing is run."""

import re
from collections.abc import Collection, Iterator, Sequence

from autoplay.core.messages import msg
from autoplay.puzzles.one_stroke.parse import columns
from autoplay.puzzles.one_stroke.parse.draft import SAY_DIRECTED, Draft
from autoplay.puzzles.typed.document import BARE_ROW, SAMPLE, Statement, labelled
from autoplay.puzzles.typed.literals import Call, Variable

_LABELS = {
    "start": r"(start|begin)(ing|s)?(node|point|vertex)?|起点|起點|开始|始点|スタート",
    "end": r"(end|finish)(ing|s)?(node|point|vertex)?|终点|終点|ゴール",
    "flag": r"(is)?(directed|oneway)|multigraph",
    "nodes": r"(num(ber)?(of)?)?(nodes?|vertices|vertex|points)(count|list)?|n|v=|节点|顶点|頂点",
    "lines": r"(num(ber)?(of)?)?(lines|edges?|links|connections)(count|list)?|m|e=|graph|data|\w*matrix|边|线|连线|辺",
    "note": r"name|title|level|puzzle|id|author|description|comment|note|version|date|pos(itions)?|labels|meta\w*|tags",
}
_LABEL = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items()))
_SENTENCE = re.compile(r"^(start|begin|end|finish)\w*\s+(?:at|from)\s+(?:node\s+)?", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+(?=[\w\[(])|(?<=\w) \{('weight': [\d.]+)?\}$")  # or networkx's attributes
_QUOTES = re.compile(r"""(?<![\w'])'([\w ]+)'|"([\w ]+)\"""")
_MERMAID = re.compile(r"\s*(graph|flowchart)( (TD|TB|BT|LR|RL))?;?\s*")
_MERMAID_TEXT = re.compile(r"(?<=\w)(\[+[^\]]*\]+|\(+[^)]*\)+|\{+[^}]*\}+)|\|[^|]*\||--\s[^->]+\s(?=--[->])")
_EMPTY = re.compile(rf"[^\w?]*|(import|from \S+ import) [\w., ]+|{_MERMAID.pattern}")
_USUAL_TITLE = re.compile(r"(?i)(one.stroke|euler\w*.\w+|edge.list)\s*")  # each could pass for a line
_HARMLESS_CALL = re.compile(r"print|draw\w*|show|figure|title|axis|savefig|\w+layout|\w*euler\w*|addnodes?(from)?")


def _tidied(statements: Sequence[Statement]) -> Iterator[Statement]:
    """Less bullets, quotes, imports, and what Mermaid puts round its lines."""
    is_mermaid = any(_MERMAID.fullmatch(statement.text) for statement in statements[:SAMPLE])
    for statement in statements:
        if statement.value is None and not BARE_ROW.fullmatch(statement.text):
            text = _MERMAID_TEXT.sub("", statement.text).strip() if is_mermaid else statement.text.strip(" ")
            text = _SENTENCE.sub(r"\1: ", _QUOTES.sub(r"\1\2", _BULLET.sub("", text)))
            if not _EMPTY.fullmatch(text):
                yield labelled(statement.line, text)
        else:
            yield statement


def _names_in(statement: Statement) -> list[str]:
    if isinstance(statement.value, list | dict):
        return [str(item) for item in statement.value if not isinstance(item, list | dict)]
    text = statement.body.strip("[](){},;. \t")
    return [name.strip() for name in re.split("," if "," in text else r"\s+", text) if name]


def _take_call(statement: Statement, draft: Draft, variables: Collection[str]) -> list[Statement]:
    """The list of lines that a call to networkx is given. A variable's list has been read where it was set."""
    name, keywords = columns.plain(statement.value.name), statement.value.keywords
    given = [one for one in statement.value.arguments if not (isinstance(one, Variable) and one in variables)]
    lines: object = [] if _HARMLESS_CALL.fullmatch(name) else None
    if re.fullmatch("(multi)?(di)?graph", name) and "graph" not in draft.settings and keywords.keys() <= {"name"}:
        draft.settings["graph"], draft.directed = statement, "di" in name or draft.directed
        is_networkx = not (given and isinstance(given[0], int))  # textbooks' classes take the count of nodes
        draft.is_simple = is_networkx and "multi" not in name
        lines = given[0] if given and is_networkx else []
    elif name == "addedge" and not any(isinstance(one, Variable) for one in statement.value.arguments):
        lines = [[*given, keywords]]
    elif name in ("addedgesfrom", "addweightededgesfrom") and all(map(columns.is_harmless, keywords)):
        lines = given[0] if given else []
        if "weighted" in name and isinstance(lines, list):
            lines = [line[:2] if isinstance(line, list) else line for line in lines]
    if not isinstance(lines, list):
        raise statement.fault(
            msg("{text} would have to be run; list the lines, as in G.add_edge(1, 2)", text=statement.quoted)
        )
    return [statement._replace(label="", value=lines)] if lines else []


def _declare_nodes(statement: Statement, draft: Draft) -> None:
    """Each is a name, a place or an object."""
    draft.nodes |= {name: name for name in _names_in(statement)}
    for index, node in enumerate(statement.value if statement.has_nested_lists else []):
        facts = node if isinstance(node, dict) else {}
        facts = facts["data"] | facts if isinstance(facts.get("data"), dict) else facts  # as Cytoscape has it
        key = facts.get("id", facts.get("key", index))
        draft.nodes[str(key)] = str(facts.get("name") or facts.get("label") or key)
        if any(facts[fact] and re.search("(?i)start|begin|end$", fact) for fact in facts):
            raise statement.fault(
                msg('node {node} is marked as an end of the stroke; write "start": {node} instead', node=key)
            )
    if draft.nodes:
        draft.settings["nodes"] = statement._replace(value=None)


def _take(role: str, statement: Statement, draft: Draft) -> Iterator[Statement]:
    """What it says goes to the draft. Any lines in it are given back, without their label."""
    word = " ".join(_names_in(statement))
    if role == "flag" and word.lower() not in columns.YES | columns.NO:
        raise statement.fault(msg("cannot read {text}; {how}", text=statement.quoted, how=SAY_DIRECTED))
    if role == "flag" and statement.label == "multigraph":
        draft.is_simple = word.lower() in columns.NO
    elif role == "flag":
        draft.directed = word.lower() in columns.YES
    elif role in ("nodes", "lines") and re.fullmatch(r"\d{1,9}", word):
        draft.settings[f"{role[:-1]} count"] = statement._replace(body=word)
    elif role == "nodes" and role not in draft.settings:
        _declare_nodes(statement, draft)
    elif role == "note":
        (draft.notes if statement.value is None else draft.remarks).append(statement)
    elif role in draft.settings or isinstance(statement.value, dict):
        raise statement.fault(
            msg("cannot read {text}; give the nodes, the lines, the start and the end once each", text=statement.quoted)
        )
    elif role == "lines" and statement.has_nested_lists:
        draft.settings[role] = statement._replace(value=None)
        yield statement._replace(label="")
    elif role != "lines" and (word or statement.value):
        draft.settings[role] = statement._replace(body=word)
    elif word:
        yield labelled(statement.line, ", ".join(_names_in(statement)) if statement.value else statement.body.strip())


def _role(statement: Statement) -> str | None:
    """V and E are nodes too, so they count only before an equals sign."""
    match = _LABEL.fullmatch(columns.plain(statement.label) + ("=" if re.match(r"[VE]\s*=", statement.text) else ""))
    return match.lastgroup if match else None


def lines_among(statements: Sequence[Statement], draft: Draft) -> list[Statement]:
    """A label that the others name as a neighbour is a node. Beside a list of lines, other keys are notes."""
    statements, kept = list(_tidied(statements)), []
    neighbours = {name for one in statements if one.label and not _role(one) for name in _names_in(one)}
    variables = {statement.label for statement in statements}
    for statement in statements:
        if isinstance(statement.value, Call):
            kept += _take_call(statement, draft, variables)
        elif statement.label and statement.label not in neighbours and (role := _role(statement)):
            kept += _take(role, statement, draft)
        else:
            is_a_title = statement is statements[0] and _USUAL_TITLE.fullmatch(statement.text)
            (draft.notes if is_a_title else kept).append(statement)
    lists = [statement for statement in kept if statement.has_nested_lists]
    if len(lists) == 1 and lists[0].label:  # the only list holds the lines, under whatever name
        draft.notes.append(Statement(lists[0].line, msg("list of {label}", label=lists[0].label)))
        kept[kept.index(lists[0])] = lists[0]._replace(label="")
    elif lists and all(statement.label for statement in lists):
        raise lists[0].fault(
            msg("cannot tell whether {text} holds lines; give one list, edges = [...]", text=lists[0].quoted)
        )
    draft.notes += [one for one in kept if one.label or one.value is None] if lists else []
    return [one for one in kept if not one.label and one.value is not None] if lists else kept
