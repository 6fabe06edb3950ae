"""From the work area, where dbt builds, to the published area, which analysts read."""
