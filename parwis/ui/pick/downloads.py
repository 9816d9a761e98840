"""The files that the last screen and the organiser's page offer."""

from bottle import HTTPError, HTTPResponse

from parwis.study.report import report_html
from parwis.study.wording import standing_table
from parwis.tables.write import csv_text
from parwis.ui.pick.gallery import Gallery
from parwis.ui.pick.media import Embedder
from parwis.ui.pick.picker import Picker
from parwis.ui.web.app import download


def report_of(picker: Picker) -> str:
    show = Gallery(picker, key="", embedder=Embedder()).shown
    return report_html(picker.study.shared_result(), picker.study.question, show, picker.round)


def download_of(picker: Picker, name: str) -> HTTPResponse | None:
    if name.endswith((".html", ".csv")) and picker.altered():
        return HTTPError(409, "An item has changed. Reload the page first.")
    if name == "report.html":
        return download(report_of(picker), name, "text/html")
    if name == "answers.csv":
        return download(picker.study.answers_as_csv(), name, "text/csv")
    if name == "standing.csv":
        standing = standing_table(picker.study.shared_result())
        return download(csv_text(standing), name, "text/csv")
    return None
