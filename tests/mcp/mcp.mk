# make mcp-servers   fetch the real MCP servers from npm, without which their tests are skipped

.PHONY: mcp-servers

mcp-servers: build/mcp/installed

build/mcp/installed: tests/mcp/package.json tests/mcp/package-lock.json tests/mcp/sdk_server.mjs
	@mkdir -p $(@D)
	@cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@
