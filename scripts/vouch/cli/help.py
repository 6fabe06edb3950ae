"""What `vouch --help` says: the commands by job, with examples."""

JOBS: dict[str, dict[str, tuple[str, ...]]] = {
    "Set up": {
        "init": ("give a dbt project the package and its hooks", "--project-dir analytics"),
        "add": (
            "write sources, models and checks for new files",
            "--data exports --domain shop --project-dir shop",
        ),
    },
    "Build and publish": {
        "build": ("load a delivery, build, gate and publish", "--data exports", "--demo"),
        "status": ("what is published, what is held and why, and the deliveries", "", "--demo"),
        "report": ("write the HTML report of the latest build", "--warehouse warehouse"),
        "export": ("write the published tables as Parquet", "parquet"),
    },
    "Resolve a held build": {
        "explain": (
            "what a check means, and the rows behind its findings",
            "fct_orders_rows_kept",
            "fct_orders_rows_kept --examples 20",
        ),
        "diff": (
            "the latest build against what is published, or two tables",
            "fct_orders",
            "monday.csv tuesday.csv --key order_id",
        ),
        "withdraw": (
            "take a delivery out of every later build",
            '2 --by Ann --reason "Prices were in cents"',
        ),
        "waive": (
            "accept current findings",
            'fct_orders_rows_kept --by Ann --reason "Test orders"',
            '--all --by Ann --reason "New prices" --expires 2030-03-31',
        ),
    },
    "Improve the checks": {
        "test": ("the verdicts of dbt test, without starting dbt", "--select fct_orders"),
        "coverage": ("the checks that each model still lacks", "--details", "--baseline"),
        "suggest": ("propose checks from the data", "--write"),
        "prove": ("show that each check can fail, and what none would catch", "-s fct_orders"),
        "gate": ("review a change to the project, with a Markdown summary", "--base main"),
    },
}
"""Each command has its summary, and then the arguments of its examples."""
COMMANDS = {name: texts for commands in JOBS.values() for name, texts in commands.items()}
EXIT_CODES = "Exit codes: 0 passed or published, 1 stopped, 2 refused, 3 held."


def examples(command: str) -> list[str]:
    return [f"vouch {command} {arguments}".rstrip() for arguments in COMMANDS[command][1:]]


def overview() -> str:
    lines = ["Turn raw deliveries into marts that Finance can sign. Try: vouch build --demo"]
    for job, commands in JOBS.items():
        lines += ["", f"{job}:"]
        for name, (summary, *_) in commands.items():
            lines += [f"  {name:<9} {summary}", f"{'':12}$ {examples(name)[0]}"]
    return "\n".join(lines)


def epilog(command: str) -> str:
    return "\n".join(["examples:", *(f"  {line}" for line in examples(command)), "", EXIT_CODES])
