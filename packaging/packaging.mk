# make install    [PREFIX=/usr/local] [DESTDIR=]
# make uninstall  [PREFIX=/usr/local] [DESTDIR=]
# make dist       pack the latest commit as build/proofsheet-VERSION.tar.gz
# make deb        make build/proofsheet_VERSION_ARCHITECTURE.deb
# make portable   make build/proofsheet-VERSION-linux-MACHINE.tar.gz, with the libraries in it

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*PROOFSHEET_VERSION "\(.*\)"/\1/p' render/base/version.h)

# The latest commit's time. In the tarball, every file has it.
SOURCE_DATE_EPOCH ?= $(shell test -e .git && git log -1 --format=%ct 2>/dev/null || date -r LICENSE +%s)
DATED = SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH)

.PHONY: install uninstall dist deb portable

install: all
	@$(DATED) packaging/tree install "$(DESTDIR)$(PREFIX)" $(TOOLS)

uninstall:
	@packaging/tree uninstall "$(DESTDIR)$(PREFIX)" $(TOOLS)

dist:
	@packaging/dist $(BUILD) proofsheet-$(VERSION)

deb: all
	@$(DATED) packaging/deb $(BUILD) $(VERSION) $(TOOLS)

PORTABLE_TOOLS = $(patsubst $(BUILD)/bin/%,$(BUILD)/portable/%,$(TOOLS))

# Unlike a RUNPATH, an RPATH also holds for the libraries' own libraries, so none need be changed.
$(BUILD)/portable/%: $(BUILD)/obj/render/tools/%.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) -s -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../lib/proofsheet' \
	    $^ $(LIBS) $(LDLIBS) -o $@

test: $(if $(IS_MACOS),,$(BUILD)/portable/render-live)

portable: $(PORTABLE_TOOLS)
	@$(DATED) packaging/portable $(BUILD) proofsheet-$(VERSION) $^
