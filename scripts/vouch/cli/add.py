import shlex
from argparse import Namespace
from pathlib import Path

from vouch.cli.answer import Answer
from vouch.core.clock import read_clock
from vouch.core.errors import Refusal
from vouch.present.added import added_document, describe_added
from vouch.workflows.add import add


def run(options: Namespace) -> Answer:
    if options.demo:
        raise Refusal("The demo's files are known already. Give --data DIR alone.")
    added = add(options.data, options.domain, options.project_dir, read_clock(options.as_of))
    places = {"--project-dir": options.project_dir, "--warehouse": options.warehouse}
    given = [word for name, path in places.items() if path for word in (name, str(path))]
    command = shlex.join(["vouch", "build", "--data", str(options.data), *given])
    folder = options.project_dir or added.project
    models = [path for path in added.files if path.parts[0] == "models"]
    closing = (
        f"{f'Created the project {folder}, and wrote' if added.is_new_project else 'Wrote'} "
        f"{len(models)} files in {folder / Path('models')}.\nNext, run `{command}`."
    )
    document = {
        "project": str(added.project),
        "files": [path.as_posix() for path in added.files],
        "tables": list(map(added_document, added.drafts)),
        "notes": added.notes,
        "next": command,
    }
    return Answer(describe_added(added.drafts, added.notes, closing), document)
