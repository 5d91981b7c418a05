# Both compilers, with the oldest Boost that we support and with the newest.
name: CI
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.cxx }}, ${{ matrix.boost }} Boost
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: debian:12
      options: --init # reaps the orphans that tests kill
    strategy:
      fail-fast: false
      matrix:
        cxx: [g++, clang++-19]
        boost: [oldest, newest]
    env:
      CC: ${{ matrix.cxx == 'g++' && 'gcc' || 'clang-19' }}
      CXX: ${{ matrix.cxx }}
    steps:
      - name: Install git and the compiler
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends git ca-certificates bzip2 "$CC"
          if [ "$CC" != gcc ]; then
            apt-get install --yes --no-install-recommends libclang-rt-19-dev libomp-19-dev
          fi
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.boost == 'newest'
        with:
          micromamba-root-path: /opt/micromamba
          environment-name: boost
          create-args: libboost-devel
          init-shell: none
      - name: Choose the newest Boost
        if: matrix.boost == 'newest'
        run: echo Boost_ROOT=/opt/micromamba/envs/boost >>"$GITHUB_ENV"
      - name: Lint and test
        if: matrix.cxx == 'g++' && matrix.boost == 'oldest'
        run: ci/run
      - name: Test
        if: matrix.cxx != 'g++' || matrix.boost != 'oldest'
        run: scripts/test
      - name: Reproduce the cases
        if: ${{ !cancelled() }}
        run: build/bin/mpirepro run --html mpirepro-out/index.html --junit mpirepro-out/junit.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: cases-${{ env.CC }}-${{ matrix.boost }}
          path: mpirepro-out

  workflows:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: lint
          create-args: actionlint
      - run: micromamba run -n lint actionlint .github/workflows/*.yml ci/github*.yml
