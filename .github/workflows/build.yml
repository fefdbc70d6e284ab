name: Test and build

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # An old Ubuntu, as a package runs only on a C library as new as the builder's.
          - { os: ubuntu-22.04, python: .venv/bin/python }
          - { os: windows-latest, python: .venv/Scripts/python.exe }
          - { os: macos-latest, python: .venv/bin/python }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      PYTHON: ${{ matrix.python }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install Qt's libraries and the packaging programs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y appstream binutils desktop-file-utils fonts-dejavu-core \
            xdotool xvfb libwayland-client0 libwayland-cursor0 libwayland-egl1 \
            libxcb-glx0 libxcb-image0 libxcb-render-util0
          sudo "$(command -v python)" -B -c \
            'import runpy; runpy.run_path("packaging/bootstrap.py")["install_system_libraries"]()'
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
      - name: Smoke-test the .deb
        if: runner.os == 'Linux'
        run: sudo "$PYTHON" packaging/smoke.py

      - uses: actions/upload-artifact@v4
        with:
          name: luckyqt-${{ runner.os }}
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.gz
            dist/*.exe
            dist/*.dmg
