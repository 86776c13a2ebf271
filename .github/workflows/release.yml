name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: ./dev package
      - uses: actions/upload-artifact@v4
        with:
          name: package-deb
          path: build/release/descent-lab_*.deb
          if-no-files-found: error
      - uses: actions/upload-artifact@v4
        with:
          name: package-linux
          path: build/conda/descent-lab-*.tar.gz
          if-no-files-found: error
      # The engine of the web pages is the same for every system, and only Debian can build it.
      - uses: actions/upload-artifact@v4
        with:
          name: engine
          path: build/engine/web-engine.html
          if-no-files-found: error

  macos-and-windows:
    needs: linux
    strategy:
      fail-fast: false
      matrix:
        system: [macos-latest, windows-2022]
    runs-on: ${{ matrix.system }}
    env:
      DESCENT_CONDA: "1"
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/download-artifact@v4
        with:
          name: engine
          path: build/engine
      - run: ./dev package
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.system }}
          path: build/conda/descent-lab-*.zip
          if-no-files-found: error

  # The release is a draft, for the owner to publish. It gets the Linux packages even if another system fails.
  draft:
    needs: [linux, macos-and-windows]
    if: ${{ !cancelled() && needs.linux.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
          merge-multiple: true
      - uses: softprops/action-gh-release@v2
        with:
          draft: true
          files: descent-lab*
