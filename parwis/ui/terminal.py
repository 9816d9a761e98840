"""`parwis pick` in a terminal."""

import sys
import textwrap
from collections.abc import Iterator
from itertools import chain

from click import echo

from parwis._util.messages import printable, some
from parwis.live.history import Question
from parwis.live.result import Result
from parwis.ui.keyboard import keys
from parwis.ui.picker import Picker
from parwis.ui.seat import SoloSeat
from parwis.ui.verdict import PROVEN, UNBEATEN, verdict_of

ROWS_SHOWN = 10


def ask_in_terminal(seat: SoloSeat) -> None:
    picker, study = seat.picker, seat.picker.study
    echo(f"Answers are kept in {printable(str(picker.path))}")
    typed = _offer_changes(picker, keys())
    while _take_turn(seat, typed):
        pass
    result, finished = study.result(), seat.question() is None
    if result.comparisons:
        echo(f"\n{_report(result, finished)}")
    advice = " To go on, raise --budget." if finished else " The same command resumes."
    settled = result.proven or result.unbeaten
    echo(f"\n{study.spent} of {study.budget} answered.{'' if settled else advice}")


def _offer_changes(picker: Picker, typed: Iterator[str]) -> Iterator[str]:
    """Any key but y or n leaves it for another time."""
    new, gone = picker.changes()
    if not (new or gone):
        return typed
    differences = [
        f"{how}: {some(names)}" for how, names in (("new", new), ("gone", gone)) if names
    ]
    echo(f"The folder has changed ({'; '.join(differences)}). Change the study too? y yes · n no")
    if (key := next(typed, "")) in ("y", "n"):
        picker.settle_changes(accept=key == "y")
        return typed
    return typed if sys.stdin.isatty() else chain([key], typed)


def _take_turn(seat: SoloSeat, typed: Iterator[str]) -> bool:
    """Show what there is to decide, and act on the first key that decides it. False means quit."""
    study = seat.picker.study
    if question := seat.question():
        _show(seat.picker, question)
        first, last = question.items[:1], question.items[-1:]
        answers = {str(i + 1): question.items[i : i + 1] for i in range(len(question.items))}
        if len(question.items) == 2:
            answers |= {"left": first, "right": last, "t": question.items, "down": question.items}
        key = next((key for key in typed if key in (*answers, "s", "u", "q")), "q")
        if key in answers:
            seat.answer(question, answers[key])
        elif key == "s":
            seat.skip(question)
    elif seat.lacks_budget_for_a_proof():
        echo(f"\nAll {study.budget} are answered, and the winner is not yet proven.")
        echo(f"Go on, for up to {seat.picker.history.active.sum()} more? y yes · n no")
        key = next((key for key in typed if key in ("y", "n", "u", "q")), "q")
        if key == "y":
            try:
                seat.compare_more()
            except ValueError as error:
                echo(f"There is no more to ask: {error}.")
                return False
    else:
        return False
    if key == "u":
        seat.undo()
    return key not in ("n", "q")


def _show(picker: Picker, question: Question) -> None:
    echo(f"\n{printable(picker.question)} ({picker.study.spent} of {picker.study.budget} answered)")
    for number, name in enumerate(map(picker.name, question.items), 1):
        card = picker.card(name)
        if picker.blind and card.file:
            raise ValueError("a terminal can only name a picture or a sound; add --web to --blind")
        is_hidden = picker.blind and card.kind == "text"
        echo(f"  [{number}] {'' if is_hidden else printable(str(card.file or name))}")
        for line in (card.text or "").splitlines():
            echo(textwrap.indent(printable(line.expandtabs()), " " * 6))
    choices = "1 or ← first · 2 or → second · t tie" if number == 2 else f"1 to {number} the best"
    echo(f"{choices} · s skip · u undo · q quit")


def _report(result: Result, finished: bool) -> str:
    title, chance = "Winner" if finished else "Leader so far", result.standing["p_best"].iloc[0]
    trust = PROVEN if result.proven else f"{chance:.0%} likely to be the best"
    lines, verdict = [f"{title}: {printable(str(result.winner))} ({trust})"], verdict_of(result)
    if verdict.leaders != len(result.top):
        lines = [f"{verdict.heading}. {verdict.words}"]
    elif len(result.top) > 1:
        lines.append(f"Top {len(result.top)}: {some(result.top, len(result.top))}")
    if not result.proven:
        shortlist = some(result.shortlist, ROWS_SHOWN)
        lines.append(f"With 90% probability the best is among: {shortlist}")
    if result.unbeaten:
        lines.append(UNBEATEN)
    if result.prior:
        lines.append(str(result.prior))
    lines.append("\nP(best)  score  95% interval   won  item")
    for name, row in result.standing.head(ROWS_SHOWN).iterrows():
        record = f"{row.wins:g}/{row.comparisons:g}"
        lines.append(
            f"{row.p_best:7.0%} {row.score:6.2f} {row.low:6.2f}–{row.high:<5.2f} {record:>6}  "
            + printable(str(name))[:60]
        )
    return "\n".join(lines)
