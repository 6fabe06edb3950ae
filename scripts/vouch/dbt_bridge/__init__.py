"""The only code that runs or imports dbt."""
