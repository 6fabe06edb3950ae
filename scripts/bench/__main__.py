import argparse
import compileall
import os
from pathlib import Path

from bench import builds, commands, deltas, diffs, equivalents, peers

PARTS = ("peers", "equivalents", "builds", "deltas", "diffs", "commands")

parser = argparse.ArgumentParser(prog="python -m bench")
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
parser.add_argument("--peers", type=Path, required=True, help="the peer benchmark's folder")
parser.add_argument("--olist", type=Path, required=True, help="the public Olist files")
parser.add_argument(
    "--dbt-utils", type=Path, default=Path("../shared/dbt_utils"), help="a copy of dbt-utils"
)
parser.add_argument("--work", type=Path, default=Path("target/bench"), help="for what is made")
parser.add_argument("--runs", type=int, default=5)
options = parser.parse_args()
if unknown := set(options.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")
for folder in (options.peers, options.olist, options.dbt_utils):
    if not folder.is_dir():
        parser.error(f"{folder} is not a folder. See docs/speed.md.")

work, olist, parts = options.work.resolve(), options.olist.resolve(), options.parts or PARTS
work.mkdir(parents=True, exist_ok=True)
os.environ.update(DO_NOT_TRACK="1", XDG_CACHE_HOME=str(work / "cache"))
# As the peers are, and as an installed vouch is.
compileall.compile_dir(Path(__file__).parents[1] / "vouch", quiet=1)
if "peers" in parts:
    peers.run(options.peers.resolve(), work, options.runs)
if "equivalents" in parts:
    equivalents.run(options.dbt_utils.resolve(), work, options.runs)
if "builds" in parts:
    builds.run(olist, work, options.runs)
if "deltas" in parts:
    deltas.run(olist, work, options.runs)
if "diffs" in parts:
    diffs.run(work, options.runs)
if "commands" in parts:
    commands.run(olist, work)
