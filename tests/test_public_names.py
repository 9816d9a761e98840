"""What a release has promised still works."""

import inspect
import pkgutil
import subprocess
import sys

import pytest

import parwis
from parwis.registry import plugins
from parwis.registry.catalogue import group_files, read_yaml

RELEASED = {
    "parwis:simulate": "truth algorithm budget runs seed * k judge",
    "parwis:read_scores": "path * intervals",
    "parwis:find_winner": "items compare budget algorithm seed path * k log workers confidence",
    "parwis:Study": "items budget algorithm seed path * k log",
    "parwis:Study.open": "path",
    "parwis:Study.tell": "self winner loser tie",
    "parwis:Study.release": "self a b",
    "parwis:Study.run": "self compare * workers confidence progress",
    "parwis.anomalies:Reranker": "X method seed path * detectors ignore",
    "parwis.anomalies:Reranker.tell": "self row is_anomaly",
    "parwis.arena:compare": "arena a b",
    "parwis.arena:beats": "arena a b",
    "parwis.arena:remaining": "arena",
}
MEMBERS = {
    "parwis": "TIE anomalies arena jit parameters",
    "parwis:Study": "ask undo extend add withdraw result export comparisons budget spent",
    "parwis.anomalies:Reranker": "ask skip undo explain ranking answers",
    "parwis.arena": "Arena Standing",
    "parwis.jit": "compiled",
    "parwis.parameters": "Positive Probability Count",
}
FUNCTIONS = [
    "parwis/learners/optimist.py:optimist",
    "parwis/learners/parwis.py:parwis",
    "parwis/anomalies/ojrank.py:OJRank",
]


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_call_still_binds(name):
    by_place, _, by_name = (part.split() for part in RELEASED[name].partition("*"))
    parameters = list(inspect.signature(pkgutil.resolve_name(name)).parameters)
    assert parameters[: len(by_place)] == by_place
    assert set(by_name) <= set(parameters)


@pytest.mark.parametrize("name", MEMBERS)
def test_released_members_are_listed_by_dir(name):
    assert set(MEMBERS[name].split()) <= set(dir(pkgutil.resolve_name(name)))
    assert {"simulate", "read_scores", "find_winner", "Study"} <= set(dir(parwis))


def test_every_function_that_a_yaml_names_loads():
    files = [*group_files("algorithm").values(), *group_files("dataset").values()]
    for reference in {*FUNCTIONS, *(read_yaml(file).get("function") for file in files)} - {None}:
        assert callable(plugins.load(reference))


def test_a_study_starts_without_the_readers():
    script = "import parwis, sys; parwis.Study([1, 2]).ask(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name for name in modules if name.startswith("parwis.io.")} <= {"parwis.io.write"}
