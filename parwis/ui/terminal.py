"""`parwis pick` in a terminal."""

import textwrap
from collections.abc import Iterator

from click import echo

from parwis._util.messages import printable, some
from parwis.live.result import Result
from parwis.ui.keyboard import keys
from parwis.ui.picker import Picker

KEYS = {"1": "left", "left": "left", "2": "right", "right": "right", "q": ""}
KEYS |= {"t": "tie", "down": "tie", "u": "undo"}
GO_ON_KEYS = {"y": "more", "n": "", "q": "", "u": "undo"}
PROVEN = "proven: no answer on the other pairs could put another item ahead"
ROWS_SHOWN = 10


def ask_in_terminal(picker: Picker) -> None:
    study, typed = picker.study, keys()
    echo(f"Answers are kept in {printable(str(picker.path))}")
    while choice := _next_choice(picker, typed):
        picker.choose(choice)
    result, finished = study.result(), picker.pair() is None
    if result.comparisons:
        echo(f"\n{_report(result, finished)}")
    advice = " To go on, raise --budget." if finished else " The same command resumes."
    echo(f"\n{study.spent} of {study.budget} answered.{'' if result.proven else advice}")


def _next_choice(picker: Picker, typed: Iterator[str]) -> str:
    """Show what there is to decide, and wait for a key that decides it. Empty means quit."""
    study = picker.study
    if pair := picker.pair():
        echo(f"\nWhich is better? ({study.spent} of {study.budget} answered)")
        for number, name in enumerate(pair, 1):
            card = picker.card(name)
            echo(f"  [{number}] {printable(str(card.image or name))}")
            for line in card.text.splitlines():
                echo(textwrap.indent(printable(line.expandtabs()), " " * 6))
        echo("1 or ← first · 2 or → second · t tie · u undo · q quit")
        meanings = KEYS
    elif picker.lacks_budget_for_a_proof():
        echo(f"\nAll {study.budget} are answered, and the winner is not yet proven.")
        echo(f"Go on, for up to {len(picker.cards)} more? y yes · n no")
        meanings = GO_ON_KEYS
    else:
        return ""
    return next((meanings[key] for key in typed if key in meanings), "")


def _report(result: Result, finished: bool) -> str:
    title, chance = "Winner" if finished else "Leader so far", result.standing["p_best"].iloc[0]
    trust = PROVEN if result.proven else f"{chance:.0%} likely to be the best"
    lines = [f"{title}: {printable(str(result.winner))} ({trust})"]
    if len(result.top) > 1:
        lines.append(f"Top {len(result.top)}: {some(result.top, len(result.top))}")
    if not result.proven:
        shortlist = some(result.shortlist, ROWS_SHOWN)
        lines.append(f"With 90% probability the best is among: {shortlist}")
    lines.append("\nP(best)  score  95% interval   won  item")
    for name, row in result.standing.head(ROWS_SHOWN).iterrows():
        record = f"{row.wins:g}/{row.comparisons:g}"
        lines.append(
            f"{row.p_best:7.0%} {row.score:6.2f} {row.low:6.2f}–{row.high:<5.2f} {record:>6}  "
            + printable(str(name))[:60]
        )
    return "\n".join(lines)
