# make install    [PREFIX=/usr/local] [DESTDIR=]
# make uninstall  [PREFIX=/usr/local] [DESTDIR=]
# make dist       pack the latest commit as build/proofsheet-VERSION.tar.gz
# make deb        make build/proofsheet_VERSION_ARCHITECTURE.deb

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*PROOFSHEET_VERSION "\(.*\)"/\1/p' render/base/version.h)

# The latest commit's time. In the tarball, every file has it.
SOURCE_DATE_EPOCH ?= $(shell test -e .git && git log -1 --format=%ct 2>/dev/null || date -r LICENSE +%s)
DATED = SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH)

.PHONY: install uninstall dist deb

install: all
	@$(DATED) packaging/tree install "$(DESTDIR)$(PREFIX)" $(TOOLS)

uninstall:
	@packaging/tree uninstall "$(DESTDIR)$(PREFIX)" $(TOOLS)

dist:
	@packaging/dist $(BUILD) proofsheet-$(VERSION)

deb: all
	@$(DATED) packaging/deb $(BUILD) $(VERSION) $(TOOLS)
