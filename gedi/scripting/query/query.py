"""Turns an expression into a test of zones. Python only parses it; what each part means is here."""

import ast
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from gedi.errors import GediError, hint_among
from gedi.model.zone import TYPE_AND_SHAPE, Key, Zone
from gedi.scripting.query import values
from gedi.scripting.query.fields import AS_IN_FILES, CHOICES, PAGE_FIELDS, ZONE_FIELDS, Field, Place
from gedi.scripting.query.syntax import MAX_DEPTH, dotted, parsed, refuse_nonsense, slip
from gedi.scripting.query.values import Value
from gedi.scripting.query.vocabulary import (
    ALWAYS,
    ATTRIBUTE,
    IF_LIKE_ANOTHER,
    PAGE_ATTRIBUTE,
    TYPE,
    UNLESS_WRITTEN,
    Mention,
)

_NEGATIONS = (ast.NotEq, ast.NotIn, ast.IsNot)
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
        tree = parsed(text)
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
        refuse_nonsense(node)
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
                absent = (None, "") if name == "text" else (None,)
                return lambda zone, key, place: attribute(zone, key, place) not in absent
            case ast.Call(ast.Name(name), arguments, []):
                return self._called(name, arguments)
            case ast.Call(ast.Attribute(subject, name), arguments, []):
                return self._called(name, arguments, subject)
            case ast.Subscript(ast.Name(owner), ast.Constant(str(name))) if owner in _OWNERS:
                return self._named(owner, name, quoted=True)
        if found := dotted(node):
            return self._named(*found)
        shown = ast.unparse(node)
        raise GediError(f"“{shown[:80]}” cannot be used in an expression.{slip(shown)}")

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
            hint = hint_among(name, known)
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
        any_case = False
        while (
            isinstance(named, ast.Call)
            and isinstance(method := named.func, ast.Attribute)
            and not named.args
        ):
            named, any_case = method.value, True  # as in type.lower()
        owner, name = dotted(named) or ("page", "")
        nodes = other.elts if isinstance(other, ast.Tuple | ast.List | ast.Set) else [other]
        literals = [n.value for n in nodes if isinstance(n, ast.Constant) and type(n.value) is str]
        for literal in literals if owner != "page" else ():
            if name == "type":
                # A slip in what is spared would select everything.
                stops = ALWAYS if negated != self._negated else IF_LIKE_ANOTHER
                self.mentions.append(Mention((TYPE, literal), stops, any_case=any_case))
            elif (
                name in CHOICES and (literal.lower() if any_case else literal) not in CHOICES[name]
            ):
                raise GediError(f"“{literal}” is no {name}.{hint_among(literal, CHOICES[name])}")

    def _named(self, owner: str, name: str, quoted: bool = False) -> Field:
        """A name in quotes is an attribute, even if a field such as area has that name too."""
        fields = PAGE_FIELDS if owner == "page" else ZONE_FIELDS
        quoted = quoted and name not in (*TYPE_AND_SHAPE, "type", "text")
        name = AS_IN_FILES.get(name, name)
        if name in fields and not quoted:
            self.needs_image |= owner == "page"
            field = fields[name]
        else:
            kind = PAGE_ATTRIBUTE if owner == "page" else ATTRIBUTE
            stops = IF_LIKE_ANOTHER if quoted and name not in fields else UNLESS_WRITTEN
            self.mentions.append(Mention((kind, name), stops, bare=not quoted))
            field = _attribute(name, of_page=owner == "page")
        return _of_parent(field) if owner == "parent" else field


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
