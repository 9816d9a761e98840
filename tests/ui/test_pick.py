"""`parwis pick` in a terminal and in Chromium, and `parwis plan`."""

import http.client
import io
import json
import re
import shutil
import subprocess

import pytest
from conftest import assert_one_line_error, parwis_command
from playwright.sync_api import expect, sync_playwright

from parwis import Study
from parwis.io.options import Layout
from parwis.ui.cards import read_cards
from parwis.ui.keyboard import keys

MARKUP = "<img src=x onerror=\"document.title='run'\">"


def test_the_terminal_takes_keys_resumes_and_exports(write, cli, tmp_path):
    write("tea / coffee\x1b[2J /  / =juice", "drinks.txt")

    first = cli("pick", "drinks.txt", "--repeats", "--budget", 5, keys="1x\x1b[Ct2uq")
    second = cli("pick", "drinks.txt", keys="111")
    cli("pick", "drinks.txt", "--export", "log.csv")

    assert "3 of 5 answered. The same command resumes" in first.stdout
    assert "Winner: " in second.stdout
    assert "\x1b" not in first.stdout + second.stdout
    log = Study.open(tmp_path / "drinks.txt.parwis").comparisons
    assert list(log["tie"]) == [False, False, True, False, False]
    assert list(log["left"] == log["winner"]) == [True, False, True, True, True]
    assert "'=juice" in (tmp_path / "log.csv").read_text()
    write("tea / water", "drinks.txt")
    assert_one_line_error(cli("pick", "drinks.txt"), "other items")


def test_a_new_pick_asks_no_pair_twice_and_offers_to_go_on_until_the_proof(write, cli, tmp_path):
    write("a / b / c / d / e", "items.txt")
    logs = [write("winner,loser / a,b", "one.csv"), write("winner,loser / c,d", "two.csv")]
    options = ["--budget", 1, "--log", logs[0], "--log", logs[1]]

    done = cli("pick", "items.txt", *options, keys="1" + "y1" * 9)

    assert "not yet proven" in done.stdout
    assert "(proven" in done.stdout
    log = Study.open(tmp_path / "items.txt.parwis").comparisons
    assert list(log["winner"][:2]) == ["a", "c"]
    assert len({frozenset(pair) for pair in zip(log["winner"], log["loser"], strict=True)}) == len(
        log
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("\x1bOP\x1bOM\x1b[H\x1b[15~\x1b[[A\x1b1", []),
        ("\x1bOD\x1b[1;5C\x00P T", ["left", "right", "down", "t"]),
    ],
)
def test_only_arrows_and_plain_keys_count(monkeypatch, typed, meant):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert list(filter(None, keys())) == meant


def test_items_come_from_a_column_or_a_folder(write, tmp_path):
    table = write("Our ideas /  / id;Slogan / 1;NA / 2;a, b")
    assert list(read_cards(table, "slogan", Layout())) == ["NA", "a, b"]
    with pytest.raises(ValueError, match="--column"):
        read_cards(table, None, Layout())

    for name in ("one.txt", "two.PNG", "three.exe", ".hidden"):
        write("words", f"folder/{name}")
    with pytest.warns(UserWarning, match=r"three\.exe"):
        cards = read_cards(tmp_path / "folder", None, Layout())
    assert [(name, e.text) for name, e in cards.items()] == [
        ("one.txt", "words"),
        ("two.PNG", ""),
    ]


def test_plan_promises_more_for_easier_fields_and_larger_budgets(cli, write):
    rows = [re.findall(r"(\d+)%", line) for line in cli("plan", "--items", 8).stdout.splitlines()]
    table = [list(map(int, row)) for row in rows if row]
    assert len(table) == 6
    assert all(easy > typical > hard for easy, typical, hard in table)
    assert all(small < large for small, large in zip(table[0], table[-1], strict=True))
    assert "your scores" in cli("plan", "--scores", write("item,score / a,2 / b,1")).stdout
    assert_one_line_error(cli("plan", "--items", 1), "items=1")


@pytest.fixture
def server(write, tmp_path):
    write(MARKUP + "x" * 300, "items/markup.txt")
    write('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "items/dot.svg")
    write("private", "items/secret.key")
    command = parwis_command("pick", "items", "--web", "--repeats", "--budget", 4, "--seed", 0)
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"127.0.0.1:\d+", process.stdout.readline())[0]
        finally:
            process.terminate()


def fetch(server, path, body=None, **headers):
    connection = http.client.HTTPConnection(server)
    headers = {"Content-Type": "application/json"} | headers
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    response = connection.getresponse()
    return response.status, response.read()


def test_the_server_gives_only_its_own_files_to_only_its_own_page(server, tmp_path):
    answer = {"token": json.loads(fetch(server, "/state")[1])["token"], "choice": "left"}

    assert fetch(server, "/image/0")[0] == 200
    for path in ("/image/1", "/image/../secret.key", "/items/secret.key", "/../items.parwis"):
        assert fetch(server, path)[0] == 404
    assert fetch(server, "/state", Host="other.example")[0] == 403
    assert fetch(server, "/choice", answer, Origin="http://other.example")[0] == 403
    assert fetch(server, "/answers.csv", **{"Sec-Fetch-Site": "cross-site"})[0] == 403
    assert fetch(server, "/choice", answer | {"choice": "both"})[0] == 400
    assert [fetch(server, "/choice", answer)[0] for _ in range(2)] == [200, 409]
    assert Study.open(tmp_path / "items.parwis").spent == 1


@pytest.fixture
def browser():
    found = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if found is None:
        pytest.skip("needs chromium or google-chrome on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found)
        yield chromium.new_context(viewport={"width": 360, "height": 700})
        chromium.close()


def test_a_study_on_a_phone_sized_page_records_each_answer_once(server, browser, tmp_path):
    page, second_tab = browser.new_page(), browser.new_page()
    for tab in (page, second_tab):
        tab.goto(f"http://{server}/")
        expect(tab.locator("#count")).to_have_text("0 of 4")
    count = page.locator("#count")
    expect(page.locator("#question")).to_contain_text(MARKUP)
    page.wait_for_function("() => document.querySelector('#question img').naturalWidth === 9")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.dblclick("#left", delay=100)
    expect(count).to_have_text("1 of 4")
    second_tab.click("#right")
    expect(second_tab.locator("#notice")).to_contain_text("nothing was recorded")
    page.reload()
    expect(count).to_have_text("1 of 4")
    for key, spent in (
        ("ArrowRight", 2),
        ("u", 1),
        ("ArrowDown", 2),
        ("ArrowRight", 3),
        ("ArrowLeft", 4),
    ):
        page.keyboard.press(key)
        expect(count).to_have_text(f"{spent} of 4")

    expect(page.locator("#standing .bar")).to_have_count(2)
    with page.expect_download() as download:
        page.click("text=Export answers")
    assert len(download.value.path().read_text().splitlines()) == 5
    assert list(Study.open(tmp_path / "items.parwis").comparisons["tie"]) == [
        False,
        True,
        False,
        False,
    ]
    assert page.title() == "parwis pick"
    page.click("#more")
    expect(count).to_have_text("4 of 6")
