from zipfile import ZipFile

import pytest
from lxml import html
from openpyxl import load_workbook

from tests.building import deliver
from vetra.marks import FILTERS
from vetra.reporting.as_html import report_html
from vetra.reporting.subject import Subject
from vetra.workflows.demo import make_demo
from vetra.workflows.estimation.reading import list_bases
from vetra.workflows.overview.reports import build_report
from vetra.workflows.overview.status import delivery_statuses
from vetra.workflows.project import Project
from vetra.workflows.ratings.rating import OwnRating, RatingTask, rate


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.vetra"
    make_demo(path)
    with Project(path) as project:
        yield project


def test_the_demo_has_something_of_every_kind(demo):
    statuses = {status.facts.delivery.name: status for status in delivery_statuses(demo)}
    assert [key for key in FILTERS if not any(each.facts.count(key) for each in statuses.values())] == []
    german = statuses["German"].facts.post_editing
    assert (german.verdict, german.engine) == ("partly-post-edited", "Engine B")
    assert not statuses["Spanish"].facts.count("post-edited")
    assert statuses["Spanish"].sign_off.overridden == {}


def test_the_demo_is_estimated_without_an_encoder(demo):
    bases = {delivery.name: basis for delivery, basis in list_bases(demo)}
    assert [basis.model for basis in bases.values()] == [None] * 5
    verdicts = [bases[name].verdict for name in ("German", "Spanish", "French")]
    assert verdicts == ["Better than chance", "No better than chance", "Untested"]


def test_the_demo_command_keeps_a_demo_and_refuses_another_project(demo, project, vetra):
    assert "The demo is in" in vetra("demo", demo.path, "--no-window").stdout
    assert "is not the demo" in vetra("demo", project.path, "--no-window", status=1).stderr


@pytest.mark.parametrize("suffix", [".html", ".xlsx"])
def test_a_vendors_report_holds_nothing_that_it_must_not_see(demo, vetra, tmp_path, suffix):
    def text(*options):
        path = tmp_path / f"report{suffix}"
        vetra("report", demo.path, "--out", path, "--overwrite", *options)
        if suffix == ".html":
            return path.read_text("utf-8")
        with ZipFile(path) as book:
            return "".join(book.read(name).decode() for name in book.namelist())

    own = text("--vendor", "vendor south")
    assert "840.000" in own
    assert [
        word
        for word in ("Vendor North", "Arabic", "rater-", "Engine", "Post-edit", "Screening")
        if word in own
    ] == []
    assert "Screening flags" in text("--vendor", "Vendor South", "--internal")
    assert "Vendor North" in text()


def test_unconfirmed_flags_do_not_show_through_a_vendors_heat_map(demo):
    own, internal = (build_report(demo, Subject("German", internal=each)).heat_map for each in (False, True))
    bees = own.documents.index("bee-study")
    assert (own.share(0, bees), internal.share(0, bees)) == (0, 1)


def test_the_excel_report_has_numbers_and_charts(demo, vetra, tmp_path):
    vetra("report", demo.path, "--out", tmp_path / "report.XLSX")
    book = load_workbook(tmp_path / "report.XLSX")
    north = dict(zip(*list(book["Scorecards"].values)[:2], strict=True))
    assert north["First-pass defects"] == pytest.approx(9 / 94)
    assert north["Rounds to accept"] == 1
    assert 0 < north["Edit effort"] < 1
    assert sum(name.startswith("xl/charts/") for name in ZipFile(tmp_path / "report.XLSX").namelist()) == 2


def test_users_text_stays_text(project):
    trap = "<img src=x onerror=alert(1)>"
    delivery = deliver(project, [trap], [trap], name=trap, vendor=trap, docs=[trap])
    rate(project, RatingTask(delivery.segment_ids[0]), OwnRating(0))
    page = html.fromstring(report_html(build_report(project, Subject())))
    assert trap in page.text_content()
    assert not page.xpath("//img")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "report.docx"], ".html, .pdf or .xlsx"),
        (["--out", "report.html", "--vendor", "Nobody"], "Vendor North and Vendor South"),
        (["--out", "report.html", "--vendor", "Vendor North", "--delivery", "Arabic"], "only one"),
    ],
)
def test_refusals(demo, vetra, options, message):
    assert message in vetra("report", demo.path, *options, status=1).stderr
