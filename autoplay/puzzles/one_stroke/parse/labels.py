"""Sorts statements by their labels: into settings, notes, and those that hold the lines."""

import re
from collections.abc import Iterator, Sequence

from autoplay.puzzles.one_stroke.parse import calls, columns
from autoplay.puzzles.one_stroke.parse.draft import SAY_DIRECTED, Draft
from autoplay.puzzles.typed.document import BARE_ROW, SAMPLE, Statement, keyed, labelled
from autoplay.puzzles.typed.literals import Call, read

_POINT = "(ing|s)?(node|point|vertex)?"
_LABELS = {
    "start": rf"(start|begin){_POINT}|起点|起點|开始|始点|スタート",
    "end": rf"(end|finish){_POINT}|终点|終点|ゴール",
    "directed": r"(is)?(directed|oneway)",
    "multigraph": r"multigraph",
    "nodes": r"(num(ber)?(of)?)?(nodes?|vertices|vertex|points)(count|list)?|n|v=|节点|顶点|頂点",
    "lines": r"(num(ber)?(of)?)?(lines|edges?|links|connections)(count|list)?|m|e=|边|线|连线|辺",
    "wrapper": r"graph|data|elements|options|adj(acency)?(list|matrix)?|matrix|neighbou?rs",
    "note": r"name|title|level|id|author|description|comment|note|version|date|pos(itions)?|labels|meta(data)?|tags",
}
_LABEL = re.compile("|".join(f"(?P<{name}>{words})" for name, words in _LABELS.items()))
_SENTENCE = re.compile(r"^(start|begin|end|finish)\w*\s+(?:at|from)\s+(?:node\s+)?", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+(?=[\w\[(])|^Graph(?=\[\{)")
_QUOTES = re.compile(r"""(?<![\w'])'([\w ]+)'|"([\w ]+)\"""")
_CODE = re.compile(r"(import|from \S+ import) [\w., ]+")
_MERMAID = re.compile(r"(graph|flowchart)( (TD|TB|BT|LR|RL))?;?")
_MERMAID_TEXT = re.compile(r"(?<=\w)(\[+[^\]]*\]+|\(+[^)]*\)+|\{+[^}]*\}+)|\|[^|]*\||--\s[^->]+\s(?=--[->])")
_WITH_ATTRIBUTES = re.compile(r"(\w+) (\w+) (\{.*\})")  # as networkx writes a list of edges
_DIMACS = {r"^c\b.*": "", r"^p \w+ (\d+) (\d+)$": r"\1 \2", r"^e (?=\d)": ""}


def _tidied(statements: Sequence[Statement], draft: Draft) -> Iterator[Statement]:
    """Less bullets, blank lines, and what Mermaid and DIMACS put round their lines."""
    opening = [statement.text.strip() for statement in statements[:SAMPLE]]
    is_mermaid = any(map(_MERMAID.fullmatch, opening))
    is_dimacs = any(re.fullmatch(r"p (edge|col) \d+ \d+", text) for text in opening)
    if is_mermaid or is_dimacs:
        draft.settings["graph"] = statements[0]
    for statement in statements:
        if not is_dimacs and BARE_ROW.fullmatch(statement.text):
            yield statement
            continue
        text = statement.text.strip(" ")
        if text.endswith("}") and (match := _WITH_ATTRIBUTES.fullmatch(text)) and isinstance(read(match[3]), dict):
            statement = Statement(statement.line, text, value=[[match[1], match[2], read(match[3])]])
        if statement.value is None:
            text = _MERMAID_TEXT.sub("", text).strip() if is_mermaid else text
            for pattern, replacement in _DIMACS.items() if is_dimacs else ():
                text = re.sub(pattern, replacement, text)
            text = _SENTENCE.sub(r"\1: ", _BULLET.sub("", _QUOTES.sub(r"\1\2", text)))
            if not re.search(r"[\w?]", text) or _CODE.fullmatch(text) or (is_mermaid and _MERMAID.fullmatch(text)):
                continue
        yield statement if text == statement.text or statement.value is not None else labelled(statement.line, text)


def _names_in(statement: Statement) -> list[str]:
    if isinstance(statement.value, list | dict):
        return [str(item) for item in statement.value if not isinstance(item, list | dict)]
    text = statement.body.strip("[](){},;. \t")
    return [name.strip() for name in re.split("," if "," in text else r"\s+", text) if name]


def _declare_nodes(statement: Statement, draft: Draft) -> None:
    """Lines call a node by its id; or else by its name or its index."""
    draft.settings["nodes"] = statement._replace(value=None)
    draft.nodes |= {name: name for name in _names_in(statement)}
    for index, node in enumerate(statement.value or []):
        if isinstance(node, list):  # its place
            draft.nodes[str(index)] = str(index)
        elif isinstance(node, dict):
            facts = node["data"] if isinstance(node.get("data"), dict) and "id" not in node else node
            key = facts.get("id", facts.get("key", index))
            draft.nodes[str(key)] = str(facts.get("name") or facts.get("label") or key)
            if facts.get("start") or facts.get("end"):
                draft.settings["start" if facts.get("start") else "end"] = keyed(statement.line, "node", key)


def _take_setting(role: str, statement: Statement, draft: Draft) -> bool:
    names = _names_in(statement)
    word = " ".join(names)
    if role in ("directed", "multigraph"):
        if word.lower() not in columns.YES | columns.NO:
            raise statement.fault(f"cannot read {statement.quoted}; {SAY_DIRECTED}")
        if role == "directed":
            draft.directed = word.lower() in columns.YES
        else:
            draft.is_simple = word.lower() in columns.NO
    elif role in ("nodes", "lines") and re.fullmatch(r"\d{1,9}", word):
        draft.settings[f"{role[:-1]} count"] = statement._replace(body=word)
    elif role == "nodes":
        if statement.value or names:
            _declare_nodes(statement, draft)
    elif role in ("start", "end") and role not in draft.settings:
        if names:
            draft.settings[role] = statement._replace(body=word)
    elif role == "note":
        (draft.notes if statement.value is None else draft.harmless).append(statement)
    else:
        return False
    return True


def _role(statement: Statement) -> str | None:
    """V and E are nodes too, so they count only before an equals sign."""
    sign = "=" if re.match(r"[VE]\s*=", statement.text) else ""
    match = _LABEL.fullmatch(columns.plain(statement.label) + sign) if statement.label else None
    return match.lastgroup if match else None


def _sorted(statements: Sequence[Statement], draft: Draft) -> Iterator[Statement]:
    """Those that may hold lines. A label that the others name as a neighbour is a node, whatever it says."""
    neighbours = {name for one in statements if one.label and not _role(one) for name in _names_in(one)}
    variables = {statement.label for statement in statements}
    are_lines_wrapped = any(isinstance(one.value, dict) and one.value and _role(one) == "wrapper" for one in statements)
    for statement in statements:
        if not statement.label and statement.value is None:
            yield statement
            continue
        role = None if statement.label in neighbours else _role(statement)
        is_assigned = "=" in statement.text.partition("{")[0]
        if isinstance(statement.value, Call):
            yield from _sorted(calls.lines_in(statement, draft, variables), draft)
        elif role and _take_setting(role, statement, draft):
            continue
        elif isinstance(statement.value, dict) and (role or is_assigned or not statement.label):
            yield from _sorted([keyed(statement.line, *entry) for entry in statement.value.items()], draft)
        elif role:
            if role == "lines" and statement.value and "lines" in draft.settings:
                raise statement.fault("a second list of lines begins here; a file holds one figure, in one list")
            if role == "lines" and statement.value:
                draft.settings["lines"] = statement._replace(value=None)
            yield from _unlabelled(statement)
        elif are_lines_wrapped and statement.label:
            draft.notes.append(statement)
        else:
            yield statement


def lines_among(statements: Sequence[Statement], draft: Draft) -> list[Statement]:
    """Beside a list of lines from code, any other key or variable is a note."""
    kept = list(_sorted(list(_tidied(statements, draft)), draft))
    values = [statement for statement in kept if statement.value is not None]
    if len(values) == 1 and values[0].has_nested_lists:  # under whatever name
        draft.notes += [Statement(one.line, f"list of {one.label}") for one in values if one.label]
        kept = [one._replace(label="") if one is values[0] else one for one in kept]
    elif len(kept) == 1 and isinstance(kept[0].value, list) and not kept[0].label:
        return _unlabelled(kept[0])
    if not any(statement.has_nested_lists and not statement.label for statement in kept):
        return kept
    draft.notes += [one for one in kept if one.label or one.value is None]
    return [one for one in kept if not one.label and one.value is not None]


def _unlabelled(statement: Statement) -> list[Statement]:
    if statement.has_nested_lists:
        return [statement._replace(label="")]
    text = ", ".join(map(str, statement.value)) if statement.value else statement.body.strip()
    return [labelled(statement.line, text)] if re.search(r"\w", text) else []
