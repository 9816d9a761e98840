"""A result, as lines for a terminal."""

from collections.abc import Iterator

from parwis._util.messages import printable, some
from parwis.study.result import Result
from parwis.study.wording import LONGEST_SHORTLIST, headline_of, percent, ranks_of

ROWS_SHOWN, RANKS_SHOWN = 10, 200


def result_text(result: Result) -> str:
    headline = headline_of(result)
    leaders = printable(", ".join(map(str, result.standing.index[: headline.leaders])))
    lines = [f"{headline.heading}: {leaders}" if leaders else headline.heading, headline.words]
    is_open = not (result.proven or result.certified or result.study.spec.ranks_all)
    if is_open and 1 < len(result.shortlist) <= LONGEST_SHORTLIST:
        lines.append(f"Shortlist: {some(result.shortlist, ROWS_SHOWN)}")
    if result.prior:
        lines.append(str(result.prior))
    table = _ranks(result) if result.study.spec.ranks_all else _chances(result)
    return "\n".join([*lines, "", *table])


def _ranks(result: Result) -> Iterator[str]:
    yield "rank   could be    won  item"
    shown = result.standing.head(RANKS_SHOWN)
    for rank, (name, row) in zip(ranks_of(shown), shown.iterrows(), strict=True):
        record, ends = f"{row.wins:g}/{row.comparisons:g}", f"{row.rank_low:g}–{row.rank_high:g}"
        yield f"{rank:4} {ends:>10} {record:>6}  {printable(str(name))[:60]}"
    yield "--standing FILE writes the whole ranking as CSV."


def _chances(result: Result) -> Iterator[str]:
    k = len(result.top)
    yield f"{'P(best)' if k == 1 else f'P(top {k})':>9}  score  95% interval   won  item"
    for name, row in result.standing.head(ROWS_SHOWN).iterrows():
        record = f"{row.wins:g}/{row.comparisons:g}"
        share = row.get("p_top_k", row.p_best)
        chance = f"{share:.0%}" if result.proven else percent(share)
        score = f"{row.score:6.2f} {row.low:6.2f}–{row.high:<5.2f}"
        yield f"{chance:>9} {score} {record:>6}  {printable(str(name))[:60]}"
