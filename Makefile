# A thin front for CMake that first installs what is missing.
BUILD ?= build
JOBS ?= $(shell nproc)
CTEST = ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all demo test test-all bench lint install package clean

all:
	@scripts/install-packages build
	@scripts/fetch-headers cccl $(BUILD)/cccl
	@scripts/fetch-headers nvtx $(BUILD)/nvtx
	@scripts/fetch-sobol $(BUILD)/sobol
	@test -f $(BUILD)/build.ninja -o -f $(BUILD)/Makefile || cmake -B $(BUILD) -G Ninja
	cmake --build $(BUILD) --parallel $(JOBS)

demo: all
	@examples/demo/run $(BUILD)/toolkit $(BUILD)/demo

test: all
	@scripts/install-packages test
	@scripts/install-newest-cmake $(BUILD)/newest-cmake
	$(CTEST)

test-all: test
	$(CTEST) --build-config Matrix --tests-regex ^matrix/

bench: all
	@for benchmark in $$(find bench -maxdepth 1 -type f -executable | sort); do \
		$$benchmark $(BUILD)/toolkit || exit; done

lint: all
	@scripts/install-packages lint
	scripts/lint $(BUILD)

install: all
	cmake --install $(BUILD) $(if $(PREFIX),--prefix "$(patsubst ~/%,$(HOME)/%,$(PREFIX))")

package: all
	cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)
