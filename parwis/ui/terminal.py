"""`parwis pick` in a terminal."""

import textwrap

from click import echo

from parwis._util.messages import printable, some
from parwis.live.result import Result
from parwis.ui.keyboard import keys
from parwis.ui.picker import Picker

KEYS = {"1": "left", "left": "left", "2": "right", "right": "right", "q": "quit"}
KEYS |= {"t": "tie", "down": "tie", "u": "undo"}
ROWS_SHOWN = 10


def ask_in_terminal(picker: Picker) -> None:
    study, choices = picker.study, (KEYS[key] for key in keys() if key in KEYS)
    echo(f"Answers are kept in {printable(str(picker.path))}")
    while pair := picker.pair():
        echo(f"\nWhich is better? ({study.spent} of {study.budget} answered)")
        for number, name in enumerate(pair, 1):
            card = picker.card(name)
            echo(f"  [{number}] {printable(str(card.image or name))}")
            for line in card.text.splitlines():
                echo(textwrap.indent(printable(line.expandtabs()), " " * 6))
        echo("1 or ← first · 2 or → second · t tie · u undo · q quit")
        if (choice := next(choices, "quit")) == "quit":
            break
        picker.choose(choice)
    result = study.result()
    if result.comparisons:
        echo(f"\n{_report(result, finished=pair is None)}")
    advice = "The same command resumes." if pair else "To go on, raise --budget."
    echo(f"\n{study.spent} of {study.budget} answered. {advice}")


def _report(result: Result, finished: bool) -> str:
    title, chance = "Winner" if finished else "Leader so far", result.standing["p_best"].iloc[0]
    lines = [f"{title}: {printable(str(result.winner))} ({chance:.0%} likely to be the best)"]
    if len(result.top) > 1:
        lines.append(f"Top {len(result.top)}: {some(result.top, len(result.top))}")
    lines.append(f"With 90% probability the best is among: {some(result.shortlist, ROWS_SHOWN)}")
    lines.append("\nP(best)  score  95% interval   won  item")
    for name, row in result.standing.head(ROWS_SHOWN).iterrows():
        record = f"{row.wins:g}/{row.comparisons:g}"
        lines.append(
            f"{row.p_best:7.0%} {row.score:6.2f} {row.low:6.2f}–{row.high:<5.2f} {record:>6}  "
            + printable(str(name))[:60]
        )
    return "\n".join(lines)
