# One long search on four machines. Copy it to .github/workflows/, and edit the Build and Explore steps.
# Set the repository variables MPIREPRO_URL, a git URL of mpirepro, and MPIREPRO_REF, a tag or branch.
name: mpirepro, sharded
on:
  workflow_dispatch:
  schedule:
    - cron: 17 3 * * *
permissions:
  contents: read
env:
  MPIREPRO_URL: ${{ vars.MPIREPRO_URL }}
  MPIREPRO_REF: ${{ vars.MPIREPRO_REF || 'main' }}

jobs:
  # All shards must run the same build. An artifact loses permissions and links, so it is a tar file.
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install mpirepro
        run: |
          git clone --depth 1 --branch "$MPIREPRO_REF" -- "${MPIREPRO_URL:?set this variable}" .mpirepro
          .mpirepro/ci/install .mpirepro/installed
          echo "$PWD/.mpirepro/installed/bin" >>"$GITHUB_PATH"
      - name: Build
        run: |
          cmake -S . -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo
          cmake --build build --parallel "$(nproc)"
          tar -czf built.tar.gz build .mpirepro/ci .mpirepro/scripts .mpirepro/installed
      - uses: actions/upload-artifact@v4
        with:
          name: built
          path: built.tar.gz
          retention-days: 1

  explore:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: built
      - name: Unpack
        run: |
          tar -xzf built.tar.gz
          .mpirepro/ci/install .mpirepro/installed
          echo "$PWD/.mpirepro/installed/bin" >>"$GITHUB_PATH"
      - name: Explore
        run: mpirepro explore --shard "$SHARD" --seed "$GITHUB_RUN_NUMBER" --schedules 100000 -n 4 -- build/app
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          MPIREPRO_NO_ANNOTATIONS: 1 # the merge makes them
      - uses: actions/upload-artifact@v4
        if: ${{ always() }}
        with:
          name: shard-${{ matrix.shard }}
          path: mpirepro-out
          overwrite: true

  merge:
    needs: [build, explore]
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: built
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
      - name: Merge
        run: |
          tar -xzf built.tar.gz
          .mpirepro/ci/install .mpirepro/installed
          .mpirepro/installed/bin/mpirepro report shards --exit-code --extract mpirepro-report \
            --html mpirepro-report/index.html --junit mpirepro-report/junit.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: mpirepro-report
          path: mpirepro-report
          overwrite: true
