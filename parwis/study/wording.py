"""A result, and what an undo took back, in plain words."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from parwis._util.messages import quote, some
from parwis.study.people.participant import Keys, TakenBack
from parwis.study.result import ProofCaveats, Result
from parwis.study.status import Status
from parwis.study.storage.items import Key

UNBEATEN = (
    "All that were seen lost to the top, or to something that it beat. "
    "Each group was judged only once, so the chances below allow for slips."
)
LONGEST_SHORTLIST = 100
"""A longer one is of no use to a person."""
_SURENESS = [
    (0.9, "The likely winner", "It is very likely the best"),
    (0.6, "The likely winner", "It is probably the best"),
    (0.3, "Ahead so far", "It leads, but the race is open"),
    (0.0, "Ahead so far", "It is too early to tell"),
]
_FIRMNESS = [(0.9, "firm"), (0.7, "fairly firm"), (0.0, "still rough")]


class Headline(NamedTuple):
    heading: str
    leaders: int  # how many items are shown large; none if too many are level
    words: str


def percent(chance: float) -> str:
    return "<1%" if chance < 0.005 else ">99%" if chance > 0.995 else f"{chance:.0%}"


def score_text(score: float) -> str:
    """A consistent judge's scores span many powers of ten."""
    return f"{score:.2f}" if 0.01 <= score < 100 else f"{score:.0e}"


def ranks_of(standing: pd.DataFrame) -> list[int]:
    """Items with the same score share a rank."""
    logs = np.log(standing["score"]).round(6)
    is_below_the_last = logs.ne(logs.shift()).to_numpy()
    return list(np.maximum.accumulate(np.arange(1, len(logs) + 1) * is_below_the_last).tolist())


def standing_table(result: Result[Any]) -> pd.DataFrame:
    """Give the standing as it is exported."""
    table = result.standing.reset_index()
    if result.study.spec.ranks_all:
        table.insert(0, "rank", ranks_of(table))
        del table["p_best"]
    return table


def headline_of(result: Result[Any]) -> Headline:
    headline, seen, n = _headline(result), result.seen, len(result.standing)
    if result.advice:
        advice = f"{result.advice[0].upper()}{result.advice[1:]}."
        headline = headline._replace(words=f"{headline.words} {advice}")
    if not 0 < seen < n - len(result.always_skipped):
        return headline
    which = f"This is the best of the {seen:,} seen" if result.unbeaten else f"{seen:,} were seen"
    return headline._replace(words=f"{which}; {n - seen:,} never appeared. {headline.words}")


def _headline(result: Result[Any]) -> Headline:
    standing, k, n = result.standing, len(result.top), len(result.standing)
    if not result.comparisons:
        return Headline("No result yet", 0, "There are no answers so far.")
    if result.reliability is not None:
        return _ranking(result.reliability, n)
    if result.contenders is not None:
        heading = "The certified winner" if result.certified else "Ahead so far"
        return Headline(heading, 1, _certificate(result))
    if result.caveats:
        return _proof(result, result.caveats)
    if result.unbeaten:
        heading = "Unbeaten in the knock-out" if k == 1 else f"The first {k} of the knock-out"
        return Headline(heading, k, UNBEATEN)
    level = int(np.isclose(standing["score"], standing["score"].iloc[0], rtol=1e-6).sum())
    if level > k:
        who = f"All {n} items" if level == n else f"The first {level} items"
        words = f"{who} are level: the answers give no reason to put one ahead."
        return Headline("No single winner", level if level <= 4 else 0, words)
    if k > 1:
        chances = standing["p_top_k"].iloc[:k]
        heading = f"The best {k}" if chances.min() >= 0.6 else f"The best {k} so far"
        low, high = percent(chances.min()), percent(chances.max())
        return Headline(
            heading, k, f"Each has an estimated chance of {low} to {high} to be among them."
        )
    chance, rivals = standing["p_best"].iloc[0], len(result.shortlist)
    heading, sureness = next(entry[1:] for entry in _SURENESS if chance >= entry[0])
    words = f"{sureness}: its estimated chance of being the best of the {n:,} is {percent(chance)}."
    if 1 < rivals <= LONGEST_SHORTLIST:
        words += f" It takes a shortlist of {rivals:,} to be 90% sure."
    return Headline(heading, 1, words)


def shortfall(result: Result[Any], confidence: float | None) -> str | None:
    """Say what a run was asked for, and has not reached."""
    if result.always_skipped and result.comparisons:
        return result.advice
    if result.contenders is not None and not result.certified:
        return f"no winner is certified. {_what_is_missing(result)}"
    if 0 < result.seen < (n := len(result.standing)) and not result.features:
        others = "" if result.study.spec.ranks_all else ", a larger group or a prior"
        return (
            f"only {result.seen:,} of the {n:,} items were seen; a larger budget{others} would help"
        )
    if confidence and result.chance < confidence and not result.proven:
        advice = result.advice or "a larger budget may get there"
        return (
            f"confidence={confidence:g} was not reached: after {result.comparisons:,} answers the "
            f"estimated chance is {result.chance:.2f}; {advice}"
        )
    return None


def _ranking(reliability: float, n: int) -> Headline:
    firmness = next(words for least, words in _FIRMNESS if reliability >= least)
    words = (
        f"The order of the {n:,} items is {firmness}: its estimated reliability is "
        f"{min(reliability, 0.99):.2f}, where 0 is chance and 1 is exact."
    )
    return Headline("The ranking", 0, words)


def _certificate(result: Result[Any]) -> str:
    spec = result.study.spec
    if not result.certified:
        return f"It is not certified. {_what_is_missing(result)}"
    wrong = "another item beats"
    if spec.margin:
        wrong = f"the best item beats more than {100 * (0.5 + spec.margin):g}% of the time"
    return (
        "This rests on one assumption: some item beats or ties every other, head to head. "
        f"Then at most {100 * (1 - (spec.certify or 0)):.4g}% of studies certify a winner "
        f"that {wrong}."
    )


def _what_is_missing(result: Result[Any]) -> str:
    running, status = len(result.shortlist), result.study.status
    reason = "" if status is Status.OPEN else f" {status.sentence}"
    return f"{running:,} of the {len(result.standing):,} items are still in the running.{reason}"


def _proof(result: Result[Any], caveats: ProofCaveats) -> Headline:
    k, level = len(result.top), 1 + len(caveats.level)
    heading, leaders, words = "The winner", k, "It is proven to have the most wins"
    if level > k:
        heading, leaders = "No single winner", level if level <= 4 else 0
        words = f"{some(result.shortlist, 10)} are level, and proven to have the most wins"
    elif k > 1:
        heading, words = f"The best {k}", "They are proven to have the most wins"
    words += ", however the pairs that were not asked would turn out."
    if level == 1 and caveats.may_be_level:
        words += f" {'It' if k == 1 else 'The first'} is first or joint first."
    if 1 < level <= k:
        words += f" {some(result.shortlist, 10)} are level in first place."
    if k > 1 and 0 < result.chance < 1 and level <= k:
        words += " The last place among them is shared with items below."
    if caveats.lost_to and level == 1:
        words += f" {quote(result.winner)} lost its own pair to {some(caveats.lost_to)}."
    if caveats.has_sides:
        words += " The proof holds for the sides as they were shown."
    return Headline(heading, leaders, words)


def taken_back(undone: TakenBack, label: Callable[[Key], str | None]) -> str:
    """Say what an undo took back. `label` names an item, or gives None if its name is hidden."""
    if undone.kind == "round":
        return "Took back your request to compare more."
    if undone.kind in ("removal", "addition"):
        return f"Took back the {undone.kind} of {label(undone.items[0]) or 'an item'}."
    what = answer_text(undone.items, undone.best, label)
    if undone.kind == "change":
        return f"Took back your change. Your {what} counts again."
    sequel = " That question can no longer be asked." if undone.is_dropped else ""
    return f"Took back your {what}.{sequel}"


def answer_text(items: Keys, best: Keys, label: Callable[[Key], str | None]) -> str:
    """Without a best item, it is a skip."""
    names = {item: label(item) or f"option {place}" for place, item in enumerate(items, 1)}
    if len(best) != 1:
        return f"{'tie' if best else 'skip'} of {_listed(list(names.values()))}"
    chosen = names.pop(best[0])
    return f"choice of {chosen} over {_listed(list(names.values()))}"


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
