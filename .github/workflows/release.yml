name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  archive:
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
        php: ["8.2", "8.3", "8.4", "8.5"]
        variant: [cli, zts]
        system: [bookworm, alpine]
    env:
      IMAGE: php:${{ matrix.php }}-${{ matrix.variant }}-${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4

      # Actions cannot run inside an Alpine container on arm64, so the steps call docker themselves.
      - name: Build for musl
        if: matrix.system == 'alpine'
        run: |
          docker run --rm --volume "$PWD:/src" --workdir /src "$IMAGE" sh -ec '
            apk add bash build-base cargo clang-dev coreutils tar
            scripts/package'

      - uses: mamba-org/setup-micromamba@v2
        if: matrix.system == 'bookworm'
      - name: Build for glibc
        if: matrix.system == 'bookworm'
        run: |
          rustup update stable
          docker run --rm --volume "$PWD:/src" --workdir /src \
            --volume "$(rustc +stable --print sysroot):/opt/rust:ro" \
            --volume "$(command -v micromamba):/usr/local/bin/micromamba:ro" "$IMAGE" sh -ec '
            apt-get update
            apt-get install -y --no-install-recommends libclang-dev
            PATH=/opt/rust/bin:$PATH scripts/package'

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}-${{ matrix.php }}-${{ matrix.variant }}-${{ matrix.system }}
          path: dist/*.tgz
          if-no-files-found: error

  attach:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      # PIE looks for the tag in an archive's name. A tag that is not the version matches no file here.
      - run: gh release upload --clobber "$TAG" php_queue_autoscale-"$TAG"_php*.tgz
