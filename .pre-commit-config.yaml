repos:
  - repo: local
    hooks:
      - id: static
        name: sqlfluff and a strict dbt parse
        entry: make static
        language: system
        files: \.(sql|ya?ml)$
        pass_filenames: false
      - id: python
        name: ruff and mypy
        entry: make lint-python
        language: system
        types: [python]
        pass_filenames: false
