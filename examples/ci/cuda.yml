# Tests a CMake project's CUDA code on GitHub's ordinary runners. Copy it to .github/workflows/, and
# set the repository variable CARMINE_REPOSITORY to the OWNER/NAME of a copy of Carmine.
name: cuda
on: [push, pull_request]

jobs:
  emulated:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      matrix:
        gpu: [gfx1030, gfx942]
    env:
      CARMINE_TARGETS: ${{ matrix.gpu }}
      CARMINE_EMULATE: ${{ matrix.gpu }}
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates cmake git make
      - uses: actions/checkout@v4
      - uses: actions/checkout@v4
        id: carmine
        with:
          repository: ${{ vars.CARMINE_REPOSITORY }}
          path: .carmine
      - uses: actions/cache@v4
        id: package
        with:
          path: .carmine/build/*.deb
          key: carmine-${{ steps.carmine.outputs.commit }}
      - if: steps.package.outputs.cache-hit != 'true'
        run: env -u CARMINE_TARGETS -u CARMINE_EMULATE make -C .carmine package
      - run: apt-get install --yes ./.carmine/build/carmine_*.deb
      - name: Build and test
        run: |
          eval "$(carmine env)"
          cmake -B emulated -DCMAKE_CUDA_FLAGS=-lineinfo
          cmake --build emulated --parallel "$(nproc)"
          ctest --test-dir emulated --output-on-failure --no-tests=error
