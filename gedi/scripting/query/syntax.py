"""Reads an expression, and says what is wrong with one that cannot be meant as it is written."""

import ast
import re
import warnings
from itertools import pairwise

from gedi.errors import GediError
from gedi.scripting.query.fields import AS_IN_FILES, NUMBERS, PAGE_FIELDS, ZONE_FIELDS
from gedi.scripting.query.values import number

MAX_LENGTH, MAX_DEPTH = 100_000, 50
_SLIPS = {
    r"[“”‘’„]": "Use straight quotes.",
    r"(?<![=!<>])=(?!=)": "To compare, write ==.",
    r"\b(class|from|as|for|with)\s*[=!<>]": 'A name that Python reserves goes as in zone["class"].',
    r"[&|]|!(?!=)|\b(AND|OR|NOT)\b": "Write and, or and not, in small letters.",
}
_NUMBER, _TEXT, _PARENT = "number", "text", "parent"


def parsed(text: str) -> ast.expr:
    if not text.strip():
        raise GediError("The expression is empty. To select every zone, write True.")
    if len(text) > MAX_LENGTH:
        raise GediError(f"The expression is longer than {MAX_LENGTH:,} characters.")
    try:
        with warnings.catch_warnings(action="ignore"):  # of "\d", which means what it should
            tree = ast.parse(f"({text.strip()}\n)", mode="eval").body
    except (RecursionError, MemoryError):
        raise GediError(f"The expression nests more than {MAX_DEPTH} deep.") from None
    except (SyntaxError, ValueError) as error:
        hint = slip(text) or f" Python says: {str(getattr(error, 'msg', error)).rstrip('.?')}."
        raise GediError(f"The expression “{text[:80]}” cannot be read.{hint}") from None
    if any("\b" in str(n.value) for n in ast.walk(tree) if isinstance(n, ast.Constant)):
        raise GediError(r'"\b" is a backspace. For the edge of a word, write r"\b".')
    return tree


def slip(text: str) -> str:
    unquoted = re.sub(r""""[^"]*"|'[^']*'""", "", text)
    return next((f" {hint}" for form, hint in _SLIPS.items() if re.search(form, unquoted)), "")


def dotted(node: ast.expr) -> tuple[str, str] | None:
    """The owner and the name. It takes zone.bounds.width too, as Python scripts spell it."""
    names: list[str] = []
    while isinstance(node, ast.Attribute):
        names.insert(0, node.attr)
        node = node.value
    if not isinstance(node, ast.Name):
        return None
    *owners, name = [node.id, *names]
    match [owner for owner in owners if owner not in ("zone", "bounds")]:
        case [] | ["parent"] as rest:
            return ("parent" if rest else "zone"), AS_IN_FILES.get(name, name)
        case ["page"]:
            return "page", name
    return None


def refuse_nonsense(node: ast.expr) -> None:
    """What would hold for every zone or for none, whatever the labels."""
    shown = ast.unparse
    match node:
        case ast.Call(ast.Name("len"), [argument]) if _kind(argument) == _NUMBER:
            raise GediError(f"{shown(argument)} is a number already, and needs no len.")
        case ast.BinOp(left, _, right) if _TEXT in (_kind(left), _kind(right)):
            raise GediError(f"{shown(node)} is no arithmetic. For a text's number, use float.")
        case ast.Compare(first, operators, others):
            for how, sides in zip(operators, pairwise([first, *others]), strict=True):
                kinds = set(map(_kind, sides))
                if _PARENT in kinds:
                    raise GediError('Write parent, not parent, or as in parent.type == "A".')
                word = any(isinstance(s, ast.Constant) and _kind(s) == _TEXT for s in sides)
                if word and _NUMBER in kinds and not isinstance(how, ast.In | ast.NotIn):
                    raise GediError(f"{shown(node)} compares a number with a text.")


def _kind(node: ast.expr) -> str | None:
    if isinstance(node, ast.Constant):
        return _TEXT if isinstance(node.value, str) and number(node.value) is None else None
    owner, name = dotted(node) or ("", "")
    if name not in (PAGE_FIELDS if owner == "page" else ZONE_FIELDS) or name == "id":
        return None
    return _NUMBER if name in NUMBERS else _PARENT if name == "parent" else _TEXT
