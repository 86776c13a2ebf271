name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        command: [test, lint, sanitize]
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm
    env:
      DESCENT_WERROR: "ON"
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./dev ${{ matrix.command }}
