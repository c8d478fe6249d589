"""Status, reports and the demo."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from vetra.cli.desktop import Desktop, print_pdf
from vetra.cli.options import PATH, delivery_option, overwrite_option, progress_line, with_project
from vetra.cli.reviewers import hand_over, merge
from vetra.cli.status import sign_off, status

if TYPE_CHECKING:
    from vetra.workflows.project import Project


@click.command()
@click.argument("project", type=PATH, required=False)
@click.option("--no-window", is_flag=True, help="Only build the project.")
@click.pass_obj
def demo(desktop: Desktop, project: Path | None, no_window: bool) -> None:
    """Build a small, model-written project, and open it."""
    from vetra.workflows.demo import default_demo_path, make_demo

    path = project or default_demo_path()
    make_demo(path)
    click.echo(f"The demo is in {path}. Delete that file to start it afresh.")
    if not no_window:
        desktop.open_window(path)


@click.command()
@with_project
@click.option("--out", type=PATH, required=True, metavar="FILE", help="A .html, .pdf or .xlsx file.")
@delivery_option
@click.option("--vendor", metavar="NAME", help="The vendor to report on.")
@click.option("--internal", is_flag=True, help="Include what a vendor must not see, such as unconfirmed MT.")
@overwrite_option
def report(
    project: "Project",
    out: Path,
    delivery_name: str | None,
    vendor: str | None,
    internal: bool,
    overwrite: bool,
) -> None:
    """Write a report on the project, a vendor or a delivery."""
    from vetra.reporting.subject import Subject
    from vetra.workflows.overview.reports import write_report

    subject = Subject(delivery_name, vendor, internal)
    with progress_line() as progress:
        written = write_report(project, subject, out, print_pdf, overwrite=overwrite, progress=progress)
    click.echo(f"Wrote {out}. {'It is not for vendors.' if written.internal else 'Its vendor may see it.'}")


COMMANDS: list[click.Command] = [demo, status, sign_off, report, hand_over, merge]
