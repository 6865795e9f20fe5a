"""The strings, numbers, arrays and maps in source code, whatever its language.

It also reads the JSON that a strict parser refuses: with comments, spare commas or a record a line.
"""

import re
from collections.abc import Iterator

Value = str | list["Value"] | dict[str, "Value"]

_COMMENT = r"//.*|\#.*|/\*[\s\S]*?(?:\*/|\Z)"
_TOKEN = re.compile(
    rf"""
    (?P<comment>{_COMMENT})
    | (?P<string>`[^`]*`|"{{3}}[\s\S]*?"{{3}}|'{{3}}[\s\S]*?'{{3}}
        |"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')
    | (?P<number>-?\d[\d.]*(?:e[-+]?\d+)?)
    | (?P<name>\w+)
    | (?P<sign>=>|[][(){{}}:,;\n])
    """,
    re.VERBOSE,
)
_CONSTANTS = {"true", "false", "null", "none"}
_DEEPEST = 20


def literals(text: str) -> dict[str, Value]:
    """Each array or map at the top level, under the words that lead up to it.

    >>> literals("const words = ['apple', /* 'grape', */ 'lemon'];")
    {'const words': ['apple', 'lemon']}
    """
    tokens = ((match.lastgroup, match[0]) for match in _TOKEN.finditer(text))
    found: dict[str, Value] = {}
    for name, value in _items(tokens, 0):
        if isinstance(value, str):
            # A program may split one long string into its words.
            value = [*re.findall(r"[^\s,]+", value.replace(r"\n", " "))]
            if len(value) < 2 or not name:
                continue
        found[name if name not in found else f"{name} {len(found)}"] = value
    return found


def _items(tokens: Iterator[tuple[str | None, str]], depth: int) -> list[tuple[str, Value]]:
    """The values up to the closing bracket, each with its key or the names before it."""
    items: list[tuple[str, Value]] = []
    names: list[str] = []
    last_kind = None
    for kind, token in tokens:
        value: Value | None = None
        if kind == "string":
            value = token.strip(token[0])
        elif kind == "number" or token.lower() in _CONSTANTS:
            value = token
        elif kind == "name":
            names.append(token)
        elif token in (":", "=>") and last_kind in ("string", "number"):
            names = [str(items.pop()[1])]
        elif token in ",;":
            names = []
        elif token in "[({" and depth < _DEEPEST:
            value = _container(_items(tokens, depth + 1), is_call=token == "(")
        elif token in "])}" and depth:
            break
        if value:
            items.append((" ".join(names), value))
            names = []
        last_kind = kind if value else None
    return items


def _container(items: list[tuple[str, Value]], is_call: bool) -> Value | None:
    if is_call and len(items) == 1:
        (_, argument) = items[0]
        return None if isinstance(argument, str) else argument
    keys = [key for key, _ in items]
    return dict(items) if all(keys) and len(set(keys)) == len(keys) else [each for _, each in items]
