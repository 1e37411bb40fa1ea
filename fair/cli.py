"""The fairgap command: serve the dashboard, or print a report."""

import sys
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import click

from fair import __version__
from fair.paths import APP
from fair.report.as_csv import csv_report
from fair.report.as_json import json_report
from fair.report.as_text import text_report
from fair.scenario.file import Saved, base_dataset, read_scenario
from fair.scenario.notes import NoteText
from fair.scenario.settings import CONFIDENCES, OWN, Scenario
from fair.sources.build import build_dataset
from fair.sources.errors import InputError
from fair.sources.examples import EXAMPLES
from fair.sources.figures import parse_number
from fair.sources.files import read_table
from fair.sources.roles import Roles
from fair.sources.table import FileOptions
from fair.view import View
from fair.words.language import LANGUAGES, _, speaking
from fair.words.names import quoted, tidy
from fair.words.wordings import WORDINGS

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FILE_OPTIONS = ("sheet", "encoding", "header_row")
_ALLOWED = {
    "tolerance": "0-1",
    "exclude_under": "0-1",
    "confidence": ", ".join(map(str, CONFIDENCES)),
    "minimum": "0-1000000000",
    "budget": "0-1000000000",
}


class _Refusal(click.ClickException):
    exit_code = 2


def _share(context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    if text is not None and parse_number(text) is None:
        raise click.BadParameter("give a number such as 0.10 or 10%")
    return None if text is None else parse_number(text)


def _serving(command: Callable[..., None]) -> Callable[..., None]:
    command = click.option("--no-browser", is_flag=True, help="Do not open a browser.")(command)
    command = click.option(
        "--host",
        metavar="ADDRESS",
        default="127.0.0.1",
        show_default=True,
        help="0.0.0.0 serves a room, with no password.",
    )(command)
    return click.option(
        "--port", type=click.IntRange(1, 65535), help="Default: the first free port from 8501."
    )(command)


@click.group(invoke_without_command=True)
@click.version_option(__version__)
@_serving
@click.pass_context
def main(context: click.Context, /, **serving: Any) -> None:
    """Counts, uncertainty and trade-offs for a screening tool. With no command, serves the dashboard."""
    context.default_map = {"serve": serving}  # these options may also come before "serve"
    if context.invoked_subcommand is None:
        context.invoke(serve, **serving)


@main.command()
@_serving
def serve(port: int | None, host: str, no_browser: bool) -> None:
    """Open the dashboard."""
    from streamlit.web.cli import main as streamlit

    options = [
        f"--server.address={host}",
        *[f"--server.port={port}"] * bool(port),
        *["--server.headless=true"] * no_browser,
    ]
    streamlit(["run", str(APP / "app.py"), *options], prog_name="streamlit")


@main.command()
@click.argument("file", type=_FILE, required=False)
@click.option(
    "--example", type=click.Choice(list(EXAMPLES), case_sensitive=False), help="A bundled data set."
)
@click.option("--scenario", type=_FILE, help="A scenario file saved from the dashboard.")
@click.option(
    "--group", "groups", metavar="COL", multiple=True, help="The group column; repeat to intersect."
)
@click.option("--outcome", metavar="COL", help="What turned out to be true.")
@click.option("--positive", metavar="VALUE", multiple=True, help="A positive outcome; may be repeated.")
@click.option("--negative", metavar="VALUE", multiple=True, help="A negative outcome; may be repeated.")
@click.option("--score", metavar="COL", help="Numbers or named bands.")
@click.option("--lower-is-selected", is_flag=True, help="Select at or under the threshold.")
@click.option("--order", metavar="LOW,MID,HIGH", help="Named bands, from lowest to highest.")
@click.option(
    "--decimal", type=click.Choice([".", ","]), help="The scores' decimal mark, where it is in doubt."
)
@click.option("--decision", metavar="COL", help="Whether each person was selected.")
@click.option(
    "--selected", metavar="VALUE", multiple=True, help="A decision that means selected; may be repeated."
)
@click.option(
    "--not-selected", metavar="VALUE", multiple=True, help="One that means not selected; may be repeated."
)
@click.option("--count", metavar="COL", help="How many people a row stands for.")
@click.option("--outcome-count", metavar="COL", help="How many of them had a positive outcome.")
@click.option("--selected-count", metavar="COL", help="How many of them were selected.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--encoding", metavar="NAME", help="The encoding of a text file, such as cp1251.")
@click.option("--header-row", type=click.IntRange(1, 100), help="The row that names the columns.")
@click.option("--threshold", metavar="X", help="Select scores at or over this number or band.")
@click.option("--budget", type=int, metavar="N", help="Select at most this many people, keeping ties whole.")
@click.option("--versus", metavar="X", help="A second threshold to compare.")
@click.option("--reference", metavar="NAME", help="The group that gaps are taken from. Default: the largest.")
@click.option(
    "--wording",
    type=click.Choice(list(WORDINGS), case_sensitive=False),
    help="Under risk, being selected is a harm.",
)
@click.option("--tolerance", metavar="0.10", callback=_share, help="The gap that you would accept.")
@click.option("--minimum", metavar="10", type=int, help="The smallest denominator that is compared.")
@click.option("--confidence", metavar="0.95", callback=_share, help="0.80, 0.90, 0.95 or 0.99.")
@click.option(
    "--exclude-under",
    metavar="0.02",
    callback=_share,
    help="Leave groups under this share out of impact ratios.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "csv", "md", "html"], case_sensitive=False),
    default="text",
    help="md and html give the findings note. Default: text.",
)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@click.option(
    "--language", "lang", type=click.Choice(list(LANGUAGES), case_sensitive=False), help="Default: en."
)
def report(form: str, output: Path | None, **options: Any) -> None:
    """Report on FILE (CSV, TSV, xlsx or Parquet), a bundled example or a saved scenario."""
    given = {
        name: value
        for name, value in options.items()
        if value is not None and value is not False and value != ()
    }
    try:
        with speaking(given.get("lang", "en")), _WithoutPandas():
            _check_output(output, given)
            saved = _opened(given)
            scenario = _chosen(saved.scenario, given)
        with speaking(scenario.lang):
            view = View(saved.dataset, scenario, most_shown=None)
            if view.problems:
                raise InputError(next(iter(view.problems.values())))
            text = _formatted(form, view, saved.note)
        if output:
            output.write_text(text, encoding="utf-8-sig" if form == "csv" else "utf-8")
    except InputError as error:
        raise _Refusal(str(error)) from error
    except OSError as error:
        raise _Refusal(f"{error.filename}: {error.strerror}" if error.filename else str(error)) from error
    if not output:
        click.echo(text.encode(), nl=False)  # as bytes, so that it is UTF-8 on any console


class _WithoutPandas:
    """Arrow loads pandas if it can, which takes as long as a million rows. A report never uses it."""

    def __enter__(self) -> None:
        sys.meta_path.insert(0, self)

    def __exit__(self, *error: object) -> None:
        sys.meta_path.remove(self)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name)


def _check_output(output: Path | None, given: dict[str, Any]) -> None:
    inputs = [given[name] for name in ("file", "scenario") if name in given]
    if output and output.exists() and any(map(output.samefile, inputs)):
        raise InputError(_("The output would overwrite the input. Choose another file."))


def _opened(given: dict[str, Any]) -> Saved:
    """The data, taking the options that describe it out of `given`."""
    if len(given.keys() & {"file", "example", "scenario"}) != 1:
        raise InputError(_("Give one of FILE, --example or --scenario."))
    columns = {role.name: given.pop(role.name) for role in fields(Roles) if role.name in given}
    file_options = {name: given.pop(name) for name in _FILE_OPTIONS if name in given}
    if path := given.pop("file", None):
        order = tuple(map(tidy, columns.pop("order").split(","))) if "order" in columns else ()
        roles = Roles(**columns, order=order)
        roles.check()
        wanted = roles.columns if roles.groups else ()
        with path.open("rb") as stream:
            table = read_table(stream, FileOptions(**file_options, wanted=wanted, most_cells=None))
        return Saved(Scenario(data=OWN), build_dataset(table, roles, path.name), NoteText())
    if groups := columns.pop("groups", None):
        given["by"] = groups
    if columns or file_options:
        raise InputError(
            _("Column and file options go with a FILE. An example or a scenario is already counted.")
        )
    if "scenario" in given:
        return read_scenario(given.pop("scenario").read_bytes())
    scenario = Scenario(data=given.pop("example"))
    return Saved(scenario, base_dataset(scenario, None), NoteText())


def _chosen(scenario: Scenario, choices: dict[str, Any]) -> Scenario:
    if "threshold" in choices and "budget" in choices:
        raise InputError(_("Give a threshold or a budget, not both."))
    if "threshold" in choices:
        scenario = replace(scenario, budget=None)
    if "by" in choices:
        scenario = replace(scenario, reference=None, shown=(), focus=None, edits=None)
    scenario, bad = scenario.updated(choices)
    if bad:
        words = {"option": "--" + bad[0].replace("_", "-"), "value": quoted([str(choices[bad[0]])])}
        if allowed := _ALLOWED.get(bad[0]):
            raise InputError(_("{option} cannot be {value}. It takes {allowed}.", allowed=allowed, **words))
        raise InputError(_("{option} cannot be {value}.", **words))
    return scenario


def _formatted(form: str, view: View, text: NoteText) -> str:
    if form in ("md", "html"):
        from fair.report import note, render  # these bring the chart libraries, which are slow to import

        return (render.markdown_note if form == "md" else render.html_note)(note.findings_note(view, text))
    return {"text": text_report, "json": json_report, "csv": csv_report}[form](view)
