# A tag builds the binaries, wheels and npm packages, and attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - {platform: linux-x64, runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu}
          - {platform: linux-arm64, runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu}
          - {platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin}
          - {platform: darwin-x64, runner: macos-15-intel, target: x86_64-apple-darwin}
          - {platform: win32-x64, runner: windows-2025, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      # On Linux this builds in a manylinux image, so that the binary runs with an old glibc.
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --out wheels
      - name: Take the binary out of the wheel, and try it
        run: |
          python -m zipfile --extract wheels/*.whl unpacked
          mkdir binary
          cp unpacked/*.data/scripts/mcproof* binary/
          chmod +x binary/*
          binary/mcproof demo
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: |
            wheels
            binary

  release:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: built
      - name: Pack
        run: |
          mkdir dist
          chmod +x built/*/binary/*
          built/linux-x64/binary/mcproof manual > mcproof.1
          binaries=()
          for folder in built/*; do
            platform=$(basename "$folder")
            binary=$(echo "$folder"/binary/*)
            binaries+=("$platform=$binary")
            tar -czf "dist/mcproof-$platform.tar.gz" LICENSE-* mcproof.1 -C "$folder/binary" "$(basename "$binary")"
          done
          cp built/*/wheels/*.whl dist/
          python3 packaging/npm/pack.py dist "${binaries[@]}"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
