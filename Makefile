# A thin front for CMake. Each target first installs what it lacks, and says so.
.PHONY: all shipped configured install package run test soak bench web docs abi-baseline lint format clean

PREFIX ?= /usr/local

all: configured
	@cmake --build build

# Without the tests and the benchmarks.
shipped: configured
	@cmake --build build --target palpa_shipped

configured:
	@scripts/install-packages build
	@test -f build/build.ninja || cmake --preset release

run: shipped
	build/bin/palpa

install: shipped
	cmake --install build --strip --prefix "$(PREFIX)"

package: shipped
	@scripts/install-packages package
	cpack --config build/CPackConfig.cmake

test:
	@scripts/install-packages build test
	@$(MAKE) --no-print-directory all
	ctest --test-dir build --output-on-failure -j 2

soak:
	@scripts/install-packages build test
	@$(MAKE) --no-print-directory all
	build/tests/bin/test.soak.minute 3600

bench: all
	@bench/table

web:
	@scripts/install-packages wasm
	@command -v npm >/dev/null || { echo "make web needs Node.js 20.19 or later, with npm" >&2; exit 1; }
	@test web/node_modules/.package-lock.json -nt web/package-lock.json || npm --prefix web ci --ignore-scripts
	cd web && npm run native && npm run site && npm run serve

docs:
	@scripts/install-packages api
	python3 scripts/api/reference.py

abi-baseline:
	@scripts/install-packages api
	python3 scripts/api/abi.py --renew

lint: all
	@scripts/install-packages lint
	scripts/lint

format:
	@scripts/install-packages lint
	git ls-files -co --exclude-standard '*.c' '*.h' '*.cpp' '*.hpp' | xargs clang-format -i

clean:
	rm -rf build build-*
