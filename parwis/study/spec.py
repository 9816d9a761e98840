"""What a study is: its items and settings, checked once and stored as its file's header."""

import secrets
import warnings
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self

from parwis._util.catalogue import ALIASES, bind_algorithm, find_algorithm, shipped_algorithm
from parwis._util.validation import checked, checked_k
from parwis.parameters import Budget, Group, Level, Margin, Wanted
from parwis.study.storage.events import LogRow
from parwis.study.storage.items import Key

BUDGET_PER_ITEM, RANKING_BUDGET_PER_ITEM = 3, 10
LEARNERS = ("optimist", "champion", "parwis", "knockout", "certifier", "ranker")
"""Our algorithms that can be live. Each is a function in the module of its name."""
NEEDS_CASES = "needs cases; for one judge who answers each pair once, repeats=False gives a proof"


class Options(NamedTuple):
    """What a caller asks for. None takes the stored value, or else the default."""

    budget: int | None = None
    algorithm: str | type | None = None
    seed: int | None = None
    k: Wanted | None = None
    repeats: bool | None = None
    group: int | None = None
    certify: float | None = None
    margin: float | None = None

    def checked(self) -> "Options":
        return Options(
            budget=checked(Budget | None, self.budget, "budget"),
            algorithm=checked(str | type | None, self.algorithm, "algorithm"),
            seed=checked(int | None, self.seed, "seed"),
            k=None if self.k is None else checked_k(self.k),
            repeats=checked(bool | None, self.repeats, "repeats"),
            group=checked(Group | None, self.group, "group"),
            certify=checked(Level | None, self.certify, "certify"),
            margin=checked(Margin | None, self.margin, "margin"),
        )


class Method(NamedTuple):
    """An algorithm as its YAML had it. A study stores this, so later edits cannot affect it."""

    name: str
    learner: str  # one of LEARNERS, or "class"
    parameters: dict[str, Any]
    max_items: int | None
    own_class: type | None = None  # never stored, since a study file loads no code


@dataclass(frozen=True)
class StudySpec:
    """The fields are the header's keys. Those with a default may be absent from older files."""

    algorithm: str
    learner: str
    parameters: dict[str, Any]
    max_items: int | None
    items: list[Key]
    budget: int  # at the start
    seed: int
    k: Wanted
    log: list[LogRow]
    outsiders: list[Key] = field(default_factory=list)  # items that only the log has
    cases: list[Key] = field(default_factory=list)
    repeats: bool = True
    group: int = 2
    prior: dict[str, float] = field(default_factory=dict)  # each item's rank in the guess

    @classmethod
    def new(
        cls,
        options: Options,
        method: Method,
        *,
        items: list[Key],
        cases: list[Key],
        log: list[LogRow],
        outsiders: list[Key],
        prior: dict[str, float],
    ) -> Self:
        """Fill in the defaults, and refuse options that do not combine."""
        is_for_a_fixed_judge = method.learner in ("champion", "knockout")
        ranks_all = method.learner == "ranker"
        per_item = RANKING_BUDGET_PER_ITEM if ranks_all else BUDGET_PER_ITEM
        spec = cls(
            algorithm=method.name,
            learner=method.learner,
            parameters=method.parameters,
            max_items=method.max_items,
            items=items,
            budget=options.budget or per_item * len(items),
            seed=secrets.randbits(32) if options.seed is None else options.seed,
            k=options.k or ("all" if ranks_all else 1),
            log=log,
            outsiders=outsiders,
            cases=cases,
            repeats=not is_for_a_fixed_judge if options.repeats is None else options.repeats,
            group=options.group or 2,
            prior=prior,
        )
        n, name = len(items), spec.algorithm
        checked_k(spec.k, n)
        if is_for_a_fixed_judge and not spec.has_fixed_judge:
            raise ValueError(f"{name} is for a fixed judge, so it takes no repeats and no cases")
        if spec.certify:
            spec._check_certifying()
        if spec.certify and not options.budget:
            raise ValueError(
                "certify needs a budget, as it can take hundreds or thousands of answers; "
                f"parwis plan --items {n} --certify 0.95 says how many to expect"
            )
        if ranks_all or spec.ranks_all:
            spec._check_ranking()
        if spec.group > n:
            raise ValueError(f"group={spec.group} is more than the {n} items")
        if spec.group > 2 and spec.learner not in ("optimist", "knockout"):
            raise ValueError(f"{name} asks only pairs; for group={spec.group}, use the optimist")
        if spec.max_items and n > spec.max_items:
            limited = "a knock-out" if spec.learner == "knockout" else name
            raise ValueError(
                f"{limited} is limited to {spec.max_items:,} items, and here are {n:,}"
            )
        if spec.learner == "parwis" and spec.budget + len(log) < n - 1:
            raise ValueError(
                f"budget={spec.budget} is too small: parwis needs {n - 1} comparisons "
                f"to see all {n} items. Raise the budget or drop some items."
            )
        return spec

    @classmethod
    def from_header(cls, header: dict[str, Any]) -> Self:
        stored = {key.name: header[key.name] for key in fields(cls) if key.name in header}
        stored.setdefault("learner", header["algorithm"].partition("-")[0])  # format 1
        if header.get("group", 2) > 2 and not header["repeats"] and not header["cases"]:
            stored["learner"] = "knockout"  # format 2 left that unsaid
        return cls(**stored)

    def as_header(self) -> dict[str, Any]:
        return dict(vars(self))

    @property
    def certify(self) -> float | None:
        return self.parameters["certify"] if self.learner == "certifier" else None

    @property
    def margin(self) -> float:
        return float(self.parameters["margin"]) if self.learner == "certifier" else 0.0

    @property
    def ranks_all(self) -> bool:
        return self.k == "all"

    @property
    def places(self) -> int:
        """How many of the best are singled out."""
        return 1 if self.k == "all" else self.k

    @property
    def has_fixed_judge(self) -> bool:
        """Whether a judge has one answer to each set of items, which can then decide the study."""
        return not self.repeats and not self.cases

    @property
    def can_prove(self) -> bool:
        return self.has_fixed_judge and self.learner not in ("knockout", "ranker")

    def runs(self, method: Method) -> bool:
        """Whether this is the algorithm that the study was started with."""
        gives_way = method.learner in ("optimist", "champion", "knockout")
        return method.name == self.algorithm or (self.learner == "knockout" and gives_way)

    def _check_certifying(self) -> None:
        if self.k != 1 or self.group > 2:
            raise ValueError("certify finds one winner from pairs, so it takes no k and no group")
        if self.has_fixed_judge:
            raise ValueError(f"certify with repeats=False {NEEDS_CASES}")

    def _check_ranking(self) -> None:
        if self.learner != "ranker":
            raise ValueError(
                f"k=all runs the ranker, and not {self.algorithm}; leave algorithm out"
            )
        if not self.ranks_all:
            raise ValueError(f"{self.algorithm} ranks all items, and takes no k={self.k}")
        if self.group > 2:
            raise ValueError(f"k=all ranks from pairs, and takes no groups of {self.group}")


def usual_question(group: int) -> str:
    return "Which is better?" if group == 2 else "Which is best?"


def checked_judge(judge: str | None) -> str | None:
    if judge is not None and not (isinstance(judge, str) and judge.strip()):
        raise ValueError(f"judge={repr(judge)[:80]} must be a name, as text")
    return judge


def method_for(options: Options, has_cases: bool) -> Method:
    """Find the algorithm that the options name or imply."""
    is_fixed = options.repeats is False and not has_cases
    has_groups = (options.group or 2) > 2
    if options.certify or options.margin:
        return _certifier(options)
    if options.algorithm is None:
        if options.k == "all":
            return _shipped("ranker")
        if is_fixed and has_groups:
            return _shipped("knockout")
        return _named("champion" if is_fixed else "optimist")
    if isinstance(options.algorithm, type):
        name = options.algorithm.__name__
        bind_algorithm(options.algorithm, {}, name)
        return Method(name, "class", parameters={}, max_items=None, own_class=options.algorithm)
    method = _named(options.algorithm)
    if has_groups and (method.learner == "champion" or (method.learner == "optimist" and is_fixed)):
        warnings.warn(
            f"groups without repeats run a knock-out, and not {method.name}; "
            "leave the algorithm out, or use the optimist with repeats",
            stacklevel=2,
        )
        return _shipped("knockout")._replace(name=method.name)
    return method


def _certifier(options: Options) -> Method:
    if options.algorithm is None:
        if not options.certify:
            raise ValueError(f"margin={options.margin} is for a study with certify, such as 0.95")
        method = _shipped("certifier")
    else:
        method = method_for(Options(algorithm=options.algorithm), has_cases=False)
    if method.learner != "certifier":
        raise ValueError(f"certify runs the certifier, and not {method.name}; leave algorithm out")
    given = {"certify": options.certify, "margin": options.margin}
    changes = {key: value for key, value in given.items() if value is not None}
    return method._replace(parameters=method.parameters | changes)


def _shipped(learner: str) -> Method:
    entry = shipped_algorithm(learner)
    return Method(learner, learner, entry.parameters, entry.max_items)


def _named(name: str) -> Method:
    entry = find_algorithm(name, "winner")
    function = entry.bound(name, {})[0]
    is_class = isinstance(function, type)
    is_ours = function.__module__ == f"parwis.learners.{function.__name__}"
    if not is_class and not (is_ours and function.__name__ in LEARNERS):
        raise ValueError(
            f"{name} runs {entry.function}, which can only be simulated; a live study "
            f"runs {', '.join(LEARNERS)}, parwis-<measure>, or a class with ask and tell"
        )
    return Method(
        name=ALIASES.get(name, name),
        learner="class" if is_class else function.__name__,
        parameters=entry.parameters,
        max_items=entry.max_items,
        own_class=function if isinstance(function, type) else None,
    )
