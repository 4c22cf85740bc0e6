"""What `help(slimlab.NAME)` shows."""

import ast
import doctest
import inspect
import re
import textwrap

import pytest

import slimlab


def documentation(public):
    """A class can describe its arguments in its own docstring or in that of `__init__`."""
    texts = [public.__doc__]
    if inspect.isclass(public) and "__init__" in vars(public):
        texts.append(public.__init__.__doc__)
    return "\n".join(inspect.cleandoc(text) for text in texts if text)


def parameter_names(public):
    if inspect.isclass(public) and "__init__" not in vars(public):
        return []
    return list(inspect.signature(public).parameters)


def example_code(public):
    """An example is a session with prompts, or plain lines of code."""
    text = documentation(public).partition("Example:\n")[2]
    examples = doctest.DocTestParser().get_examples(text)
    return "".join(example.source for example in examples) or textwrap.dedent(text)


@pytest.mark.parametrize("name", slimlab.__all__)
def test_a_docstring_describes_each_parameter_and_no_other(name):
    public = getattr(slimlab, name)
    section = re.search(r"^Args:\n((?: .*\n?)+)", documentation(public), re.MULTILINE)
    described = re.findall(r"^ {4}\*?(\w+):", section[1], re.MULTILINE) if section else []
    assert sorted(described) == sorted(parameter_names(public))


@pytest.mark.parametrize("name", slimlab.__all__)
def test_a_docstring_has_an_example_whose_calls_fit_the_signatures(name):
    code = example_code(getattr(slimlab, name))
    assert name in code
    for node in ast.walk(ast.parse(code)):
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        if called == name or re.fullmatch(r"slimlab\.\w+", called):
            function = getattr(slimlab, called.removeprefix("slimlab."))
            keywords = {keyword.arg: keyword.value for keyword in node.keywords}
            inspect.signature(function).bind(*node.args, **keywords)
