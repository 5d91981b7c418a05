# For a CMake project with mpirepro_add_test. Copy it to .gitlab-ci.yml, or include it there.
# Set the CI/CD variable MPIREPRO_URL to a git URL of mpirepro. The last three jobs are one long search
# on four machines, in scheduled pipelines: edit its command, or delete them.
.mpirepro:
  image: debian:12
  variables:
    MPIREPRO_REF: main
  before_script:
    - export PATH="$PWD/.mpirepro/installed/bin:$PATH"
    - test ! -e built.tar.gz || { tar -xzf built.tar.gz && .mpirepro/ci/install .mpirepro/installed; }

.mpirepro-report:
  artifacts:
    when: always
    paths: [mpirepro-report/]
    reports:
      junit: mpirepro-report/junit.xml

mpirepro-build:
  extends: .mpirepro
  stage: build
  script:
    - command -v git || { apt-get update && apt-get install --yes git ca-certificates; }
    - git clone --depth 1 --branch "$MPIREPRO_REF" -- "${MPIREPRO_URL:?set this variable}" .mpirepro
    - .mpirepro/ci/install .mpirepro/installed
    - tar -czf built.tar.gz .mpirepro/ci .mpirepro/scripts .mpirepro/installed
  artifacts:
    paths: [built.tar.gz]
    expire_in: 1 day

# CTest's files hold absolute paths, which may differ from job to job. So this job builds for itself.
mpirepro-test:
  extends: [.mpirepro, .mpirepro-report]
  needs: [mpirepro-build]
  script:
    - cmake -S . -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo
    - cmake --build build --parallel "$(nproc)"
    - ctest --test-dir build --parallel "$(nproc)" --output-on-failure --no-tests=error
  after_script:
    - >-
      .mpirepro/installed/bin/mpirepro report build --extract mpirepro-report
      --html mpirepro-report/index.html --junit mpirepro-report/junit.xml

# All shards must run the same build.
mpirepro-program:
  extends: .mpirepro
  needs: [mpirepro-build]
  rules: &scheduled
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - cmake -S . -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo
    - cmake --build build --parallel "$(nproc)"
  artifacts:
    paths: [build/]
    expire_in: 1 day

mpirepro-shard:
  extends: .mpirepro
  needs: [mpirepro-build, mpirepro-program]
  rules: *scheduled
  parallel: 4
  script:
    - >-
      mpirepro explore --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
      --seed "$CI_PIPELINE_IID" --schedules 100000 -n 4 -- build/app
  artifacts:
    when: always
    paths: [shards/]

mpirepro-merge:
  extends: [.mpirepro, .mpirepro-report]
  needs: [mpirepro-build, mpirepro-shard]
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
      when: always
  script:
    - >-
      mpirepro report shards --exit-code --extract mpirepro-report
      --html mpirepro-report/index.html --junit mpirepro-report/junit.xml
