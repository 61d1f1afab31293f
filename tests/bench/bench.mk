# make bench [ONLY=REGEX] [KEEP=FOLDER] [SCALE=1]
#
# ONLY chooses parts, or rows of the last two parts: readers/tap, views/trend.
# KEEP keeps each part's inputs in FOLDER/PART, with the timed commands in commands.sh.
# SCALE multiplies the sizes of the readers' and the views' inputs.

.PHONY: bench

# With RESULTS=published/self, the figures in the docs follow at the next `make pictures`.
RESULTS ?= $(BUILD)/bench

bench: all $(BUILD)/peers/bare-parse
	@PATH="$(abspath $(BUILD)/peers):$$PATH" /usr/bin/python3 -B tests/bench/bench.py $(BUILD)/bin $(RESULTS)

$(BUILD)/peers/bare-parse: tests/bench/peers/parse.c
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE_FLAGS) $(WARNINGS) -O2 $< $$(pkg-config --cflags --libs jansson yaml-0.1) -o $@
