"""More items than the budget can show."""

import pytest

from parwis import Study, find_winner
from parwis.study.view import view_of


def best(*shown):
    return max(shown)


def test_a_knockout_takes_in_what_it_can_finish_and_extend_lets_more_in():
    study = Study(range(300), 20, seed=0, repeats=False, group=8)
    with pytest.warns(UserWarning, match="only 141 of the 300"):
        result = study.run(best)
    seen = result.standing.query("comparisons > 0").index
    assert (result.unbeaten, result.winner, len(seen)) == (True, max(seen), 1 + 20 * 7)
    assert "Only 141 of the 300 items are in an answer." in view_of(result, 9).caveats
    study.extend(23)
    assert (study.run(best).winner, study.spent) == (299, 43)


@pytest.mark.filterwarnings("ignore:only")
@pytest.mark.parametrize("k", [1, 3])
def test_a_prior_chooses_who_enters(k):
    prior = {item: item for item in range(300)}
    result = find_winner(range(300), best, 20, seed=0, repeats=False, group=4, prior=prior, k=k)
    assert (result.unbeaten, result.top) == (True, [299, 298, 297][:k])


def test_pick_and_plan_say_beforehand_how_many_items_will_be_seen(cli, write):
    write(" / ".join(f"name {number}" for number in range(1500)), "names.txt")
    notice, _, _ = cli("pick", "names.txt", "--budget", 150, keys="q").stdout.partition("[1]")
    assert "at most 151 of the 1,500 items" in notice
    assert "1,051 in groups of 8" in notice
    assert "at most 300 of the 1,500" in cli("plan", "--items", 1500, "--budget", 150).stdout
