"""Turns an expression into a test of zones. Python only parses it; what each part means is here."""

import ast
import re
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from gedi.errors import GediError, did_you_mean
from gedi.model.zone import TYPE_AND_SHAPE, Key, Zone
from gedi.scripting.query import values
from gedi.scripting.query.fields import AS_IN_FILES, CHOICES, PAGE_FIELDS, ZONE_FIELDS, Field, Place
from gedi.scripting.query.values import Value
from gedi.scripting.query.vocabulary import (
    ALWAYS,
    ATTRIBUTE,
    IF_LIKE_ANOTHER,
    PAGE_ATTRIBUTE,
    TYPE,
    Mention,
)

MAX_LENGTH, MAX_DEPTH = 100_000, 50
_NEGATIONS = (ast.NotEq, ast.NotIn, ast.IsNot)
_SLIPS = {
    r"[“”‘’„]": "Use straight quotes.",
    r"(?<![=!<>])=(?!=)": "To compare, write ==.",
    r"[&|]|!(?!=)|\b(AND|OR|NOT)\b": "Write and, or and not, in small letters.",
}
_OWNERS = ("zone", "parent", "page")


@lru_cache(maxsize=64)
def query_for(text: str) -> "Query":
    return Query(text)


class Query:
    def __init__(self, text: str) -> None:
        """Raises GediError."""
        self.text = text
        self.mentions: list[Mention] = []
        self.needs_image = False
        self._depth, self._negated = 0, False
        tree = _parsed(text)
        self._test = self._value(tree) if _is_true(tree) else self._condition(tree)

    def __reduce__(self) -> tuple[object, ...]:
        return query_for, (self.text,)

    def keys(self, place: Place) -> list[Key]:
        page, test = place.page, self._test
        return [key for key in page if test(page[key], key, place)]

    def _condition(self, node: ast.expr) -> Field:
        if isinstance(node, ast.Constant | ast.Tuple | ast.List | ast.Set):
            raise GediError(
                f"{ast.unparse(node)} says nothing about a zone. Compare it with something, "
                'as in type == "A", or type in ["A", "B"].'
            )
        return self._value(node)

    def _value(self, node: ast.expr) -> Field:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise GediError(f"The expression nests more than {MAX_DEPTH} deep.")
        field = self._meaning(node)
        self._depth -= 1
        return field

    def _meaning(self, node: ast.expr) -> Field:
        match node:
            case ast.Constant(value) if value is None or isinstance(value, str | int | float):
                return lambda zone, key, place: value
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return self._listed(items)
            case ast.BoolOp(operator, operands):
                return _joined(list(map(self._condition, operands)), isinstance(operator, ast.Or))
            case ast.UnaryOp(ast.Not(), operand):
                self._negated = not self._negated
                inner = self._condition(operand)
                self._negated = not self._negated
                return lambda zone, key, place: not inner(zone, key, place)
            case ast.UnaryOp(operator, operand) if _name(operator) in values.OPERATORS:
                return self._applied(values.OPERATORS[_name(operator)], [operand])
            case ast.BinOp(left, operator, right) if _name(operator) in values.OPERATORS:
                return self._applied(values.OPERATORS[_name(operator)], [left, right])
            case ast.Compare(first, operators, others):
                sides = zip(operators, pairwise([first, *others]), strict=True)
                return _joined([self._comparison(how, *pair) for how, pair in sides], False)
            case ast.Call(ast.Name("has"), [ast.Constant(str(name))], []):
                attribute = self._named("zone", name, quoted=True)
                return lambda zone, key, place: attribute(zone, key, place) is not None
            case ast.Call(ast.Name(name), arguments, []):
                return self._called(name, arguments)
            case ast.Call(ast.Attribute(subject, name), arguments, []):
                return self._called(name, arguments, subject)
            case ast.Subscript(ast.Name(owner), ast.Constant(str(name))) if owner in _OWNERS:
                return self._named(owner, name, quoted=True)
        if dotted := _dotted(node):
            return self._named(*dotted)
        shown = ast.unparse(node)
        raise GediError(f"“{shown[:80]}” cannot be used in an expression.{_slip(shown)}")

    def _listed(self, items: list[ast.expr]) -> Field:
        fields = list(map(self._value, items))
        if all(isinstance(item, ast.Constant) for item in items):
            listed = tuple(map(ast.literal_eval, items))
            return lambda zone, key, place: listed
        return lambda zone, key, place: tuple(field(zone, key, place) for field in fields)

    def _applied(self, function: Callable[..., Value], arguments: Sequence[ast.expr]) -> Field:
        fields = list(map(self._value, arguments))
        if len(fields) == 2:
            a, b = fields
            return lambda zone, key, place: function(a(zone, key, place), b(zone, key, place))
        return lambda zone, key, place: function(*(field(zone, key, place) for field in fields))

    def _called(
        self, name: str, arguments: list[ast.expr], subject: ast.expr | None = None
    ) -> Field:
        known = values.METHODS if subject else values.FUNCTIONS
        if name == "has" and not subject:
            raise GediError('has takes a name in quotes, as in has("AuthorID").')
        if name not in known:
            hint = did_you_mean(name, known) or f" There are {', '.join(known)}."
            if subject and name in ("match", "matches", "search", "fullmatch"):
                hint = ' Write matches(text, "pattern").'
            raise GediError(f"There is no {'method' if subject else 'function'} “{name}”.{hint}")
        function, least, most = known[name]
        if not least <= len(arguments) <= most:
            raise GediError(f"{name} takes {least}{' or more' * (most > least)} in its brackets.")
        if name == "matches":
            if not (isinstance(last := arguments[1], ast.Constant) and isinstance(last.value, str)):
                raise GediError('The pattern comes second, in quotes: matches(text, "pattern").')
            values.pattern(last.value)
        return self._applied(function, [*filter(None, [subject]), *arguments])

    def _comparison(self, how: ast.cmpop, left: ast.expr, right: ast.expr) -> Field:
        negated, membership = isinstance(how, _NEGATIONS), isinstance(how, ast.In | ast.NotIn)
        listed = isinstance(right, ast.Tuple | ast.List | ast.Set)
        if listed and not membership:
            raise GediError(f"To compare with several values, write in {ast.unparse(right)}.")
        if membership and isinstance(right, ast.Constant):  # ("A") is no list to Python
            right = ast.Tuple([right])
        owner = isinstance(right, ast.Name) and right.id in _OWNERS
        if membership and owner and isinstance(left, ast.Constant):  # "AuthorID" in zone
            how = ast.Is() if negated else ast.IsNot()
            return self._comparison(how, ast.Subscript(right, left), ast.Constant(None))
        if not isinstance(how, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
            self._note_literals(left, right, negated)
            if not membership:
                self._note_literals(right, left, negated)
        return self._applied(values.OPERATORS[_name(how)], [left, right])

    def _note_literals(self, named: ast.expr, other: ast.expr, negated: bool) -> None:
        owner, name = _dotted(named) or ("page", "")
        nodes = other.elts if isinstance(other, ast.Tuple | ast.List | ast.Set) else [other]
        literals = [n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is str]
        for literal in literals if owner != "page" else ():
            if name == "type":
                # A slip in what is spared would select everything.
                stops = ALWAYS if negated != self._negated else IF_LIKE_ANOTHER
                self.mentions.append(Mention((TYPE, literal), stops))
            elif name in CHOICES and literal not in CHOICES[name]:
                known = CHOICES[name]
                hint = did_you_mean(literal, known) or f" There are {', '.join(known)}."
                raise GediError(f"“{literal}” is no {name}.{hint}")

    def _named(self, owner: str, name: str, quoted: bool = False) -> Field:
        """A name in quotes is an attribute, even if a field has that name too."""
        fields = PAGE_FIELDS if owner == "page" else ZONE_FIELDS
        quoted, name = quoted and name not in TYPE_AND_SHAPE, AS_IN_FILES.get(name, name)
        if name in fields and not quoted:
            self.needs_image |= owner == "page"
            field = fields[name]
        else:
            kind = PAGE_ATTRIBUTE if owner == "page" else ATTRIBUTE
            self.mentions.append(Mention((kind, name), IF_LIKE_ANOTHER if quoted else ALWAYS))
            field = _attribute(name, of_page=owner == "page")
        return _of_parent(field) if owner == "parent" else field


def _parsed(text: str) -> ast.expr:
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
        hint = _slip(text) or f" Python says: {str(getattr(error, 'msg', error)).rstrip('.?')}."
        raise GediError(f"The expression “{text[:80]}” cannot be read.{hint}") from None
    if any("\b" in str(n.value) for n in ast.walk(tree) if isinstance(n, ast.Constant)):
        raise GediError(r'"\b" is a backspace. For the edge of a word, write r"\b".')
    return tree


def _slip(text: str) -> str:
    unquoted = re.sub(r""""[^"]*"|'[^']*'""", "", text)
    return next((f" {hint}" for slip, hint in _SLIPS.items() if re.search(slip, unquoted)), "")


def _dotted(node: ast.expr) -> tuple[str, str] | None:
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


def _is_true(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and node.value is True


def _name(operator: ast.AST) -> str:
    return type(operator).__name__


def _joined(tests: list[Field], decisive: bool) -> Field:
    """With `or` the first true one decides, and with `and` the first false one."""

    def test(zone: Zone, key: Key, place: Place) -> Value:
        for part in tests:
            if bool(value := part(zone, key, place)) is decisive:
                break
        return value

    return test if len(tests) > 1 else tests[0]


def _attribute(name: str, of_page: bool) -> Field:
    if of_page:
        return lambda zone, key, place: place.page.attributes.get(name)
    return lambda zone, key, place: zone.attributes.get(name)


def _of_parent(field: Field) -> Field:
    return lambda zone, key, place: (
        None if zone.parent is None else field(place.page[zone.parent], zone.parent, place)
    )
