name: Set up
description: Installs Python and the locked dependencies.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: "3.11"
    - run: make install
      shell: bash
