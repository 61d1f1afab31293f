# make browser-tools   fetch axe-core, ESLint and Playwright from npm, without which the page's tests are skipped

.PHONY: browser-tools

browser-tools: build/browser/installed

build/browser/installed: tests/browser/package.json tests/browser/package-lock.json
	@mkdir -p $(@D)
	@cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
