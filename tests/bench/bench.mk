.PHONY: bench

# With RESULTS=published/self, the figures in the docs follow at the next `make pictures`.
RESULTS ?= $(BUILD)/bench

bench: all
	@/usr/bin/python3 -B tests/bench/bench.py $(BUILD)/bin $(RESULTS)
