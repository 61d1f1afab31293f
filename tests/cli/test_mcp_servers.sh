# The real MCP servers from npm, on stdio. No tool that is called here uses the network or prints
# the environment. REQUIRE_MCP_SERVERS makes their absence a failure.
. "$ROOT/tests/cli/running.sh"

SERVERS=$ROOT/build/mcp
PATH=$SERVERS/node_modules/.bin:$PATH

needs_servers() {
    [ ! -e "$SERVERS/installed" ] || return 0
    echo 'needs the MCP servers from npm (make mcp-servers)'
    [ -n "${REQUIRE_MCP_SERVERS-}" ] || exit 77
    exit 1
}

test_both_generations_answer_and_refuse() {
    needs_servers
    run_suite <<END
timeout: 120
subjects:
  - {name: everything, mcp: [mcp-server-everything, stdio]}
  - {name: sdk, mcp: [node, "$SERVERS/sdk_server.mjs"]}
tasks:
  - id: sum
    calls: [{tool: get-sum, args: {a: 2, b: 3}}]
    checks: [{matches: '^The sum of 2 and 3 is 5\.$'}]
  - id: unknown
    calls: [{tool: no-such-tool}]
    checks: [{error: true}, {pointer: /isError, equals: true}]
    for: {sdk: {checks: [{error: -32602}]}}
END
    same "$(statuses everything) $(statuses sdk)" 'sum=pass unknown=pass sum=pass unknown=pass'
    same "$(row everything sum .metrics.mcp_revision) $(row sdk sum .metrics.mcp_revision)" \
        '2025-11-25 2026-07-28'
}

test_a_cancelled_operation_needs_sigterm() {
    needs_servers
    run_suite <<'END'
subjects: [{name: s, mcp: [mcp-server-everything, stdio]}]
tasks:
  - id: long
    timeout: 10
    calls: [{tool: trigger-long-running-operation, args: {duration: 600, steps: 6000}}]
END
    same "$(row s long '[.status, .message]')" \
        '["timeout","timed out after 10 s; the server was reporting progress; it took SIGTERM to stop the server"]'
}

test_a_resource_reference_embeds_the_clock() {
    needs_servers
    run_audit 1 <<'END'
runs: 2
subject: {mcp: [mcp-server-everything, stdio]}
commands: [{name: get-resource-reference, purity: read-only}]
END
    same "$(faults)" get-resource-reference:determinism=FAIL
}

test_the_memory_server_passes() {
    needs_servers
    run_audit 0 <<'END'
pause: 0.1
subject: {mcp: [mcp-server-memory], env: {MEMORY_FILE_PATH: "{dir}/memory.jsonl"}}
commands:
  - {name: read_graph}
  - {name: create_entities, args: {entities: [{name: a, entityType: t, observations: [o]}]}}
END
    same "$(jq -r '[.results[].check] | join(" ")' audit.json)" 'schema purity determinism schema idempotence'
    same "$(cat stderr)" ''
}

test_only_edit_file_is_not_idempotent() {
    needs_servers
    run_audit 1 <<'END'
pause: 0.1
subject: {mcp: [mcp-server-filesystem, "{dir}"]}
state: {paths: ["."]}
setup: [{name: write_file, args: {path: "{dir}/a", content: hi}}]
commands:
  - {name: read_text_file, purity: read-only, args: {path: "{dir}/a"}, schema: {content: string}}
  - {name: edit_file, purity: mutating, args: {path: "{dir}/a", edits: [{oldText: hi, newText: hi!}]}}
  - {name: write_file, args: {path: "{dir}/b", content: ho}}
  - {name: move_file, args: {source: "{dir}/a", destination: "{dir}/c"}}
END
    same "$(faults)" edit_file:idempotence=FAIL
    holds audit.json '/a: \"hi!\" became \"hi!!\"'
    holds audit.json 'a second call was refused'
}

test_a_manifest_from_init_runs() {
    needs_servers
    run 0 report-audit --init -o first.yaml -- node "$SERVERS/sdk_server.mjs"
    { echo 'pause: 0'; grep -v '^schema_version\|skip:' first.yaml; } | run_audit 0
    same "$(jq .totals.pass audit.json)" 3
}
