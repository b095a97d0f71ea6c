"""Holds _core.pyi against the module: the same names, and for each function the same parameters."""

import ast
import re
from pathlib import Path

import throng
from throng import _core

PACKAGE = Path(throng.__file__).parent


def parameters(function):
    return [one.arg for one in [*function.args.posonlyargs, *function.args.args, *function.args.kwonlyargs]]


def declared(body):
    members = {}
    for node in body:
        if isinstance(node, ast.ClassDef):
            members[node.name] = declared(node.body)
        elif isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            members[node.target.id] = "value"
        elif isinstance(node, ast.FunctionDef) and any(
            re.search("property|setter", ast.unparse(d)) for d in node.decorator_list
        ):
            members[node.name] = "value"
        elif isinstance(node, ast.FunctionDef):
            members.setdefault(node.name, []).append(parameters(node))
    return members


def bound(owner):
    members = {}
    for name, member in vars(owner).items():
        if isinstance(member, type):
            members[name] = bound(member)
        elif hasattr(member, "__nb_signature__"):
            # Types and defaults are no Python, so only the names before them are taken.
            heads = [
                re.sub(r"\[[^()]*?\](?=[,)]| [|=])", "", head.split(" -> ")[0]) for head, *_ in member.__nb_signature__
            ]
            members[name] = [re.findall(r"(?:\(|, )(self\b|\w+(?=: ))", head) for head in heads]
        elif not name.startswith("_"):
            members[name] = "value"
    return members


def test_the_stubs_match_the_module():
    assert declared(ast.parse((PACKAGE / "_core.pyi").read_text()).body) == bound(_core)
    assert (PACKAGE / "py.typed").exists()


def test_all_that_is_exported_is_there():
    assert [name for name in throng.__all__ if not hasattr(throng, name)] == []
