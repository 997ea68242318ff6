"""A mypy plugin that refuses `sum` of floats wherever a battle could turn on it.

Python 3.12 changed how `sum` rounds, so the same seed would give another battle. `math.fsum` is exact in every version.
"""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

from mypy.plugin import FunctionSigContext, Plugin
from mypy.subtypes import is_subtype
from mypy.types import FunctionLike

_EXACT = {"geometry", "model", "rules", "odds", "players"}


def _check(call: FunctionSigContext) -> FunctionLike:
    api = call.api
    if any(folder == "game" and package in _EXACT for folder, package in pairwise(Path(api.path).parts)):
        given = api.get_expression_type(call.args[0][0])
        floats, ints, unknown = (
            is_subtype(given, api.named_generic_type("typing.Iterable", [api.named_generic_type(kind, [])]))
            for kind in ("builtins.float", "builtins.int", "builtins.str")
        )
        # An int passes for a float, and what has no type passes for anything, even for text.
        if floats and (unknown or not ints):
            api.fail("Add floats with math.fsum, since sum rounds differently from Python 3.12 on", call.context)
    return call.default_signature


class FloatSums(Plugin):
    def get_function_signature_hook(self, fullname: str) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return _check if fullname == "builtins.sum" else None


def plugin(version: str) -> type[Plugin]:
    return FloatSums
