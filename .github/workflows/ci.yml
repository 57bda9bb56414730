name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # Other versions of clang-format and clang-tidy judge the same code differently.
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test all

  simulator:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: windows-latest, options: --vsenv}
          - {os: macos-latest, options: ''}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: pip install meson ninja
      - run: meson setup build -Dgl=disabled -Dfile=disabled ${{ matrix.options }}
      - run: meson compile -C build
      - run: meson test -C build --print-errorlogs
