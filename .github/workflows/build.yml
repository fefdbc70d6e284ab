name: Test and build

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # A package needs a C library as new as its builder's, and the runner's is newer than this.
    container: debian:12
    timeout-minutes: 60
    env:
      DEBIAN_FRONTEND: noninteractive
      LANG: C.UTF-8
    steps:
      - uses: actions/checkout@v7

      # First, so that nothing else can make up for a package that these steps lack.
      - name: Build as docs/building.md says
        run: |
          apt-get update
          apt-get install -y --no-install-recommends python3 libpython3-dev appstream binutils desktop-file-utils
          python3 packaging/bootstrap.py --version
          .venv/bin/python -m pip install -e '.[build]'
          .venv/bin/python packaging/build.py
      - name: Install what the tests need
        run: apt-get install -y --no-install-recommends xvfb xdotool x11-xkb-utils shared-mime-info zbar-tools libpulse0 libva2 libva-drm2
      - name: Smoke-test the .deb
        run: .venv/bin/python packaging/smoke.py
      - name: Test
        run: python3 packaging/bootstrap.py test
      - name: Test with the lowest versions allowed
        run: |
          python3 -m venv build/lowest
          build/lowest/bin/pip install uv
          build/lowest/bin/uv pip install --python build/lowest --resolution lowest-direct -e '.[test,build]'
          build/lowest/bin/python -m pytest -n auto

      - uses: actions/upload-artifact@v7
        with:
          name: luckyqt-Linux
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, python: .venv/Scripts/python.exe }
          - { os: macos-latest, python: .venv/bin/python }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install Inno Setup
        if: runner.os == 'Windows'
        run: choco install innosetup --yes --no-progress

      - name: Test
        run: python packaging/bootstrap.py test

      - name: Build
        run: |
          "$PYTHON" -m pip install --editable '.[build]'
          "$PYTHON" packaging/build.py
      - name: Run the frozen app
        run: dist/luckyqt/luckyqt simulate sunken-gold --rounds 4000000 --jobs 2

      - uses: actions/upload-artifact@v7
        with:
          name: luckyqt-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.exe
            dist/*.dmg
