# make coverage [ONLY=PATTERN]   run the tests, and print the line coverage of each folder of render/
#
# $(BUILD)/coverage/lines.txt lists the lines of each file that no test reached.

.PHONY: coverage coverage-report

COVERAGE := $(BUILD)/coverage
GCOVR ?= gcovr

# Atomic counters, since the tools use threads. The report is printed even if a test fails.
coverage:
	@mkdir -p $(COVERAGE)
	@find $(COVERAGE) -name '*.gcda' -delete
	@$(MAKE) --no-print-directory BUILD=$(COVERAGE) \
	    CFLAGS='-O0 -g --coverage -fprofile-update=atomic' test; \
	    status=$$?; $(MAKE) --no-print-directory coverage-report && exit $$status

coverage-report:
	@$(GCOVR) --root . --filter render/ --txt $(COVERAGE)/lines.txt --csv $(COVERAGE)/files.csv \
	    $(COVERAGE)/obj
	@awk -F, 'function show(name, reached, all) { \
	        return sprintf("%-32s %6d of %6d lines %6.1f%%", name, reached, all, all ? 100 * reached / all : 0) } \
	    NR > 1 { sub("/[^/]*$$", "", $$1); lines[$$1] += $$2; hits[$$1] += $$3; all += $$2; reached += $$3 } \
	    END { for (folder in lines) print show(folder, hits[folder], lines[folder]) | "sort"; \
	        close("sort"); print show("total", reached, all) }' $(COVERAGE)/files.csv
