"""Start a study from its arguments, or check that they describe the stored one."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import pandas as pd
from annotated_types import Ge, Le

from parwis._util.journal import Journal
from parwis._util.messages import some
from parwis._util.progress import progress
from parwis._util.validation import checked
from parwis.live import knockout
from parwis.live.history import History
from parwis.live.items import Key, Roster, keyed
from parwis.live.prior import Prior, guess_for
from parwis.live.selector import learner_settings
from parwis.parameters import MAX_BUDGET, Group

BUDGET_PER_ITEM = 3
Budget = Annotated[int, Ge(1), Le(MAX_BUDGET)]
Logs: TypeAlias = str | Path | pd.DataFrame | Sequence[str | Path | pd.DataFrame]


@progress("opening the study")
def open_history(
    items: Iterable[Any],
    cases: Iterable[Any] | None,
    log: Logs | None,
    prior: Prior | None,
    path: str | Path | None,
    **settings: Any,
) -> tuple[History, type | None]:
    """A setting that is None takes the stored value, or else its default.

    With the history comes the algorithm's class, if the caller gave or named one.
    """
    objects = keyed(items, stored=path is not None)
    case_objects = {} if cases is None else keyed(cases, stored=path is not None, what="case")
    if cases is not None and not case_objects:
        raise ValueError("cases is empty; give at least one, or leave it out")
    given = _checked_settings(len(objects), **settings)
    default = "champion" if given["repeats"] is False and not case_objects else "optimist"
    learner, own_class = learner_settings(given["algorithm"] or default, len(objects))
    is_named = given.pop("algorithm") is not None
    header = _new_header(learner, list(objects), list(case_objects), log, **given)
    header["prior"] = {} if prior is None else guess_for(prior, list(objects))
    history = History(Journal(path, "study", header))

    with history.reading():
        _adopt(history.items, objects)
        _adopt(history.cases, case_objects)
        _refuse_other_items(history)
    budget, given["algorithm"] = given.pop("budget"), header["algorithm"] if is_named else None
    history.journal.refuse_other_settings(**given)
    if cases is not None and set(history.cases.objects) != set(history.cases.keys):
        raise ValueError(f"{path} is a study of other cases; give another path")
    if log is not None and _log_by_name(header) != _log_by_name(history.header):
        raise ValueError(f"{path} did not start from this log; give another path")
    if prior is not None and not _is_same_order(header["prior"], history.header["prior"]):
        raise ValueError(
            f"{path} did not start from this prior; leave it out, or give another path"
        )
    if budget is not None and budget > history.budget:
        with history.changing():
            history.journal.append("budget", max(budget, history.budget))
    return history, own_class


def _checked_settings(n: int, **settings: Any) -> dict[str, Any]:
    if n < 2:
        raise ValueError(f"a study needs at least 2 items, and got {n}")
    kinds: dict[str, Any] = {
        "budget": Budget,
        "algorithm": str | type,
        "seed": int,
        "repeats": bool,
    }
    kinds["k"] = Annotated[int, Ge(1), Le(n - 1)]
    kinds["group"] = Group
    return {key: checked(kind | None, settings[key], key) for key, kind in kinds.items()}


def _new_header(
    learner: dict[str, Any],
    items: list[Key],
    cases: list[Key],
    log: Logs | None,
    budget: int | None,
    seed: int | None,
    repeats: bool | None,
    k: int | None,
    group: int | None,
) -> dict[str, Any]:
    n, header = len(items), dict(learner)
    is_champion = header["learner"] == "champion"
    if is_champion and (repeats or cases):
        name = header["algorithm"]
        raise ValueError(f"{name} is for a fixed judge, so it takes no repeats and no cases")
    group = group or 2
    if group > n:
        raise ValueError(f"group={group} is more than the {n} items")
    if group > 2 and header["learner"] not in ("optimist", "champion"):
        raise ValueError(
            f"{header['algorithm']} asks only pairs; for group={group}, use the optimist"
        )
    if group > 2 and not cases and (is_champion or repeats is False):
        header["max_items"] = knockout.MAX_ITEMS
        if n > knockout.MAX_ITEMS:
            raise ValueError(f"groups without repeats are limited to {knockout.MAX_ITEMS:,} items")
    header |= {
        "group": group,
        "items": items,
        "cases": cases,
        "budget": budget or BUDGET_PER_ITEM * n,
        "seed": secrets.randbits(32) if seed is None else seed,
        "k": k or 1,
        "repeats": not is_champion if repeats is None else repeats,
        "log": [],
        "outsiders": [],
    }
    if log is not None:
        from parwis.live.earlier import earlier_answers  # the readers are slow to import

        logs: Any = log if isinstance(log, list | tuple) else [log]
        header["log"], header["outsiders"] = earlier_answers(logs, items, cases, group)
    if header["learner"] == "parwis" and header["budget"] + len(header["log"]) < n - 1:
        raise ValueError(
            f"budget={budget} is too small: parwis needs {n - 1} comparisons "
            f"to see all {n} items. Raise the budget or drop some items."
        )
    return header


def _is_same_order(given: dict[str, float], stored: dict[str, float]) -> bool:
    """Items that were added since may be among those given."""
    shared = pd.Series(given).reindex(stored).rank()
    return bool(stored) and shared.equals(pd.Series(stored).rank())


def _adopt(roster: Roster, objects: dict[Key, Any]) -> None:
    roster.objects = {
        key if key in roster.numbers else roster.stored_key(thing): thing
        for key, thing in objects.items()
    }


def _refuse_other_items(history: History) -> None:
    given, ever = set(history.items.objects), set(history.items.keys)
    now = ever - {history.items.keys[number] for number in history.withdrawn}
    if given not in (set(history.header["items"]), ever, now):
        differences = {"new": given - ever, "missing": now - given, "withdrawn": given & ever - now}
        found = [f"{how}: {some(sorted(map(str, d)))}" for how, d in differences.items() if d]
        raise ValueError(
            f"{history.journal.name} is a study of other items ({'; '.join(found)}); "
            "give another path"
        )


def _log_by_name(header: dict[str, Any]) -> Counter[tuple[str, ...]]:
    """The same for the same answers, in whatever order they and the items are listed."""
    names = [str(key).strip() for key in header["items"] + header["outsiders"]]
    answers: Counter[tuple[str, ...]] = Counter()
    for winner, losers, tie, *_ in header["log"]:
        others = sorted(names[item] for item in (losers if isinstance(losers, list) else [losers]))
        answers[
            (*sorted([names[winner], *others]), "tie") if tie else (names[winner], *others)
        ] += 1
    return answers
