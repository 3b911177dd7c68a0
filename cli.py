"""The `occamlab` command: serve the labs, or export them."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import NoReturn

# The matrices are small. BLAS threads would only fight the server's own for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

REFUSED = 2
INTERRUPTED = 130


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(REFUSED, f"occamlab: {' '.join(message.splitlines())}\n")


def _web_address(text: str) -> str:
    if not text.startswith(("http://", "https://")):
        raise ArgumentTypeError("must begin with https:// or http://")
    return text


def parser() -> ArgumentParser:
    from occamlab.ui.lab.text import LANGUAGES
    from occamlab.ui.tables.choices import CHOICES, HELP

    serve = _Parser(prog="occamlab", description="Occam Lab. With no command, opens the labs in a browser.")
    serve.add_argument("--port", type=int, help="default: 8501, or the next free one")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument("--classroom", action="store_true", help="listen on the local network, with a QR code")
    serve.add_argument("--address", help="the address to listen on and advertise; default: loopback")
    serve.add_argument(
        "--allow-host", action="append", default=[], metavar="NAME", help="a proxy's host name"
    )
    serve.add_argument("--site", type=_web_address, metavar="URL", help="the exported site, for shared links")
    serve.add_argument("--base-path", metavar="PATH", help="serve under this path, such as 'ml'")

    export = serve.add_subparsers(dest="command").add_parser(
        "export", help="write a view, a tour or the course to files that work offline"
    )
    export.add_argument(
        "what",
        metavar="WHAT",
        help="a link such as 'fit?degree=9', a tour (FILE.toml, tour:demo, tour:zhou, tour:li), or 'course'",
    )
    export.add_argument(
        "--to",
        default="-",
        metavar="PATH",
        help="FILE.html, FILE.json, or a folder for the course; default: JSON on standard output",
    )
    export.add_argument("--lang", choices=LANGUAGES, help="default: the link's, or en; for the course, both")
    export.add_argument("--live", action="store_true", help="the course runs Python in the visitor's browser")
    export.add_argument(
        "--runtime", metavar="FOLDER_OR_URL", help="where --live finds Pyodide; default: its own site"
    )
    export.add_argument("--data", metavar="FILE", help="your own table, as CSV, text or xlsx")
    export.add_argument("--x", metavar="COLUMN", help="x, the labels in /threshold, or learner A")
    export.add_argument("--y", metavar="COLUMN", help="y, the scores in /threshold, learner B, or the label")
    export.add_argument(
        "--columns", metavar="A,B,C", help="the learners of Friedman's test, or the attributes"
    )
    export.add_argument("--positive", metavar="CLASS", help="the positive class")
    for choice, allowed in CHOICES.items():
        export.add_argument(f"--{choice}", choices=allowed, help=HELP[choice])
    return serve


def main() -> None:
    arguments = parser()
    options = arguments.parse_args()
    if options.command is None:
        from occamlab.ui.hosts.streamlit.launch import serve

        serve(options)
    else:
        from occamlab.pages import COURSE
        from occamlab.ui.hosts.file.command import CommandRefused, export

        try:
            export(COURSE, options)
        except CommandRefused as refused:
            arguments.error(str(refused))
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
