# What the tests of report-run and report-audit share.

# The words that start the faulty server, for a YAML list.
FAULTY="/usr/bin/python3, -IS, \"$ROOT/tests/mcp/faulty_server.py\""

# Nothing may be left in the temporary folder, so each test has its own.
mkdir tmp
export TMPDIR=$PWD/tmp

# run_suite [OPTION...]: runs the suite on standard input into ./out, which must then be valid.
run_suite() {
    { echo 'schema_version: suite/1.0'; cat; } >suite.yaml
    run 0 report-run suite.yaml -o out "$@"
    report-validate --quiet --strict out
    same "$(ls tmp)" ''
}

# statuses SUBJECT
statuses() {
    jq -r '[.results[] | "\(.task_id)=\(.status)"] | join(" ")' "out/$1.json"
}

# row SUBJECT TASK FILTER
row() {
    jq -rc --arg task "$2" ".results[] | select(.task_id == \$task) | $3" "out/$1.json"
}

# run_audit STATUS: audits the manifest on standard input into ./audit.json, which must be valid.
run_audit() {
    { echo 'schema_version: audit/1.0'; cat; } >audit.yaml
    run "$1" report-audit audit.yaml -o audit.json
    report-validate --quiet --strict audit.json
    local verdicts=(PASS REJECT ERROR)
    same "$(jq -r .verdict audit.json)" "${verdicts[$1]}"
    same "$(ls tmp)" ''
}

# All that did not pass in the audit.
faults() {
    jq -r '[.results[], .drift + {command: "session", check: "drift"} | select(.status != "PASS")
            | "\(.command):\(.check)=\(.status)"] | join(" ")' audit.json
}

# eventually COMMAND...: the bound only keeps a broken build from hanging the tests.
eventually() {
    for _ in $(seq 1200); do
        ! "$@" || return 0
        sleep 0.05
    done
    fail "never true: $*"
}

# have_ended FILE: of the processes whose ids it lists.
have_ended() {
    for pid in $(cat "$1"); do
        ! grep -qs '^State:.[^Z]' "/proc/$pid/status" || return 1
    done
}
