# For a CMake project with mpirepro_add_test. Copy it to .github/workflows/mpirepro.yml.
# Set the repository variables MPIREPRO_URL, a git URL of mpirepro, and MPIREPRO_REF, a tag or branch.
name: mpirepro
on: [push, pull_request]
permissions:
  contents: read
env:
  MPIREPRO_URL: ${{ vars.MPIREPRO_URL }}
  MPIREPRO_REF: ${{ vars.MPIREPRO_REF || 'main' }}

jobs:
  explore:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Fetch mpirepro
        id: fetch
        run: |
          git clone --depth 1 --branch "$MPIREPRO_REF" -- "${MPIREPRO_URL:?set this variable}" .mpirepro
          echo "commit=$(git -C .mpirepro rev-parse HEAD)" >>"$GITHUB_OUTPUT"
      - uses: actions/cache@v4
        with:
          path: .mpirepro/installed
          key: mpirepro-ubuntu-24.04-${{ steps.fetch.outputs.commit }}
      - name: Install mpirepro
        run: |
          .mpirepro/ci/install .mpirepro/installed
          echo "$PWD/.mpirepro/installed/bin" >>"$GITHUB_PATH"
      - name: Build
        run: |
          cmake -S . -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo
          cmake --build build --parallel "$(nproc)"
      - name: Test
        id: test
        run: ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error
        env:
          MPIREPRO_NO_ANNOTATIONS: 1 # the next step makes them
      - name: Report
        if: ${{ !cancelled() && steps.test.outcome != 'skipped' }}
        run: >-
          mpirepro report build --extract mpirepro-report
          --html mpirepro-report/index.html --junit mpirepro-report/junit.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() && steps.test.outcome != 'skipped' }}
        with:
          name: mpirepro-report
          path: mpirepro-report
