# make fuzz [ONLY=PATTERN] [FUZZ_SECONDS=120]   run each target, or those that match, for that long
#
# Each fuzz_NAME.c is the target NAME. In NAME.VARIANT, it finds the second part in FUZZ_VARIANT.

FUZZ_SECONDS ?= 120
FUZZ_CC ?= clang

FUZZ_SOURCES := $(wildcard tests/fuzz/fuzz_*.c)
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(FUZZ_SOURCES))
FUZZ_FORMATS = $(shell sed -n 's/^    \.id = "\(.*\)",$$/\1/p' render/formats/*/*.c)
FUZZ_TARGETS = $(filter-out reader,$(FUZZ_NAMES)) $(addprefix reader.,$(FUZZ_FORMATS))

.PHONY: fuzz fuzzers
.SECONDARY: $(call objects,$(wildcard tests/fuzz/*.c))

fuzz:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) \
	    CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link' fuzzers
	@tests/fuzz/run $(BUILD)/fuzz $(FUZZ_SECONDS) \
	    $$(printf '%s\n' $(FUZZ_TARGETS) | grep -e '$(ONLY)')

fuzzers: $(addprefix $(BUILD)/fuzzers/,$(FUZZ_NAMES))
test: $(addprefix $(BUILD)/replayers/,$(FUZZ_NAMES))

FUZZ_PARTS = $(BUILD)/obj/tests/fuzz/fuzz_%.o $(call objects,tests/fuzz/harness.c $(1)) $(LIBRARY)

$(BUILD)/fuzzers/%: $(call FUZZ_PARTS,tests/fuzz/mutator.c)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LIBS) $(LDLIBS) -o $@

$(BUILD)/replayers/%: $(call FUZZ_PARTS,tests/fuzz/replay.c)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) $(LDLIBS) -o $@
