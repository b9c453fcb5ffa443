import doctest

import dropsolve


def test_the_examples_of_the_page_and_the_package():
    page = doctest.testfile("docs/python.md", module_relative=False)
    package = doctest.testmod(dropsolve)
    assert page.attempted > 20 and package.attempted > 0
    assert page.failed == package.failed == 0


def test_every_public_name_has_a_docstring():
    named = [getattr(dropsolve, name) for name in dropsolve.__all__]
    classes = [dropsolve.Game, dropsolve.Solution, dropsolve.HandSolution, dropsolve.Table]
    members = [getattr(kind, name) for kind in classes for name in vars(kind) if name[0] != "_"]
    assert [it for it in [*filter(callable, named), *members] if not it.__doc__] == []
