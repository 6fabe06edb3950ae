"""Parses two revisions of a project, and builds them where they can harm nothing."""
