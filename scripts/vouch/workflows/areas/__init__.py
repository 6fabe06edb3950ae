"""Work areas: the places where dbt builds, each with its way of publishing what passed."""
