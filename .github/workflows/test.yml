name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The scripts install Debian's packages, so every job runs in a Debian container.
  suites:
    runs-on: ubuntu-24.04
    container:
      image: rust:1-bookworm
      options: --init
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test

  platforms:
    runs-on: ubuntu-24.04
    container:
      image: rust:1-bookworm
      options: --init
    strategy:
      fail-fast: false
      matrix:
        platform: [musl, zts, arm64, php84, old-glibc]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/platforms --archive ${{ matrix.platform }}

  # The package needs PHP 8.3 or later, which trixie has.
  apps:
    runs-on: ubuntu-24.04
    container:
      image: rust:1-trixie
      options: --init
    strategy:
      fail-fast: false
      matrix:
        include:
          - { suite: package, require: "cboxdk/laravel-queue-autoscale:~3.11.0" }
          - { suite: package, require: "cboxdk/laravel-queue-autoscale:^4.0" }
          - { suite: horizon, require: laravel/horizon }
    env:
      COMPOSER_ALLOW_SUPERUSER: 1
      COMPOSER_NO_INTERACTION: 1
    steps:
      - uses: actions/checkout@v4
      - name: Install PHP and Composer
        run: |
          apt-get update
          apt-get install -y --no-install-recommends composer unzip php-cli php-curl php-mbstring php-redis php-sqlite3 php-xml
      - name: Make a Laravel app
        run: |
          composer create-project --no-dev laravel/laravel /tmp/app
          composer require --working-dir /tmp/app --update-no-dev --with-all-dependencies '${{ matrix.require }}'
      - run: scripts/test --app /tmp/app ${{ matrix.suite }}
