name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the site on GitHub Pages
        type: boolean

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # Other versions of clang-format and clang-tidy judge the same code differently.
    container: debian:12
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: ./dev test all

  # Every library comes from its wrap, so that the packed tool needs nothing but the system.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {system: windows-x86_64, os: windows-latest, options: --vsenv -Db_vscrt=mt}
          - {system: macos-arm64, os: macos-latest, options: ''}
          - {system: linux-x86_64, os: ubuntu-22.04, options: ''} # an old C library runs on more
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      MACOSX_DEPLOYMENT_TARGET: '11.0'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: pip install meson ninja jinja2
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y xorg-dev libegl-dev libgl-dev
      - run: >
          meson setup build --wrap-mode forcefallback -Dtool=enabled -Deditor=enabled
          -Dsamples=enabled -Dmodels=disabled ${{ matrix.options }}
      - run: meson compile -C build
      - run: meson test -C build --print-errorlogs --timeout-multiplier 4
      - run: packaging/pack build ${{ matrix.system }}
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: tool-${{ matrix.system }}
          path: build/packed/
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [checks, desktop]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: tool-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" mote-* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  site:
    if: inputs.publish
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 20
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: ./dev web --build-only
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build-dev/site
      - id: deploy
        uses: actions/deploy-pages@v4
