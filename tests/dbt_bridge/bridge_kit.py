"""What the tests of `vouch test` share."""

import json

import yaml

from consumers import write
from support import vouch


def run(project, *arguments, env=None):
    """The results by check name, and the finished process."""
    done = vouch("test", "--project-dir", project, "--json", *arguments, env=env)
    assert done.returncode != 2 and done.stdout, done.stderr
    return {result["check_name"]: result for result in json.loads(done.stdout)["results"]}, done


def column(results, name):
    return {check: result[name] for check, result in results.items()}


def change_profile(project, **settings):
    profiles = yaml.safe_load((project / "profiles.yml").read_text())
    profiles["shop"]["outputs"]["dev"] |= settings
    write(project, {"profiles.yml": profiles})
