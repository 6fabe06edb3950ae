"""Follows a page of the docs as its reader does.

A block marked `sh` holds commands, each of which must exit 0 unless it ends in `# exits N`. A block
marked `text` quotes lines that the block of commands before it printed, with `…` for what is left out.
"""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from support import BIN

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# A line, with the here-document that it opens, if it does.
COMMAND = re.compile(r"[^\n]*<<'END'\n.*?\nEND$|[^\n]+", re.DOTALL | re.MULTILINE)


class Reader:
    """A shell that keeps its folder and its variables from one command to the next."""

    def __init__(self, folder, programs=BIN):
        self.environment = os.environ | {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "PWD": str(folder),
            "DO_NOT_TRACK": "1",
        }

    def run(self, command):
        with tempfile.NamedTemporaryFile() as left:
            done = subprocess.run(
                ["sh", "-c", f"trap 'env -0 > {left.name}' EXIT\n{command}"],
                cwd=self.environment["PWD"],
                env=self.environment,
                capture_output=True,
                text=True,
            )
            variables = Path(left.name).read_text().split("\0")[:-1]
        self.environment = dict(variable.split("=", 1) for variable in variables)
        stated = re.search(r"# exits (\d)", command)
        printed = done.stdout + done.stderr
        assert done.returncode == int(stated[1] if stated else 0), f"{command}\n{printed}"
        return printed

    def follow(self, page, after_each=lambda command: None):
        printed = ""
        for language, block in BLOCK.findall(page):
            if language == "sh":
                printed = ""
                for command in COMMAND.findall(block):
                    printed += self.run(command)
                    after_each(command)
            elif language == "text":
                assert is_quoted_from(printed, block), f"{block}\nis not in\n{printed}"


def is_quoted_from(printed, quotation):
    """Whether the quoted lines were printed, in that order, however they were aligned or wrapped."""
    lines = [line.split() for line in quotation.splitlines() if line.strip()]
    patterns = [
        r"\s*".join("[^\n]*?" if word == "…" else re.escape(word) for word in line)
        for line in lines
    ]
    return bool(re.search(r"[\s\S]*?".join(patterns), printed))
