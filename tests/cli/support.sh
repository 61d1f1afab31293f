# What the command-line tests share. Each test_ function runs in an empty folder of its own,
# and the first command that fails ends it.
set -Eeuo pipefail
shopt -s inherit_errexit

# Bash drops the status of a $(...) that is an argument, and of a <(...). So every failure is also
# written to this file, and tests/run fails the test if the file exists. lost_failures.py finds
# the statements for which Bash runs no trap.
FAILURES=$PWD.failures
trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >>"$FAILURES"' ERR

PATH=$BUILD/bin:$PATH
DATA=$ROOT/tests/data
EXAMPLE=$ROOT/published/example
unset SOURCE_DATE_EPOCH

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >>"$FAILURES"
    exit 1
}

needs_samples() {
    [ -n "$SAMPLES" ] || exit 77
}

# run STATUS COMMAND...: leaves the command's output in ./stdout and ./stderr.
run() {
    local expected=$1 status=0
    shift
    "$@" >stdout 2>stderr || status=$?
    [ "$status" -eq "$expected" ] || fail "$* gave $status, not $expected: $(cat stdout stderr)"
}

# same ACTUAL EXPECTED
same() {
    [ "$1" = "$2" ] || fail "got"$'\n'"$1"$'\n'"expected"$'\n'"$2"
}

# differs ONE OTHER
differs() {
    [ "$1" != "$2" ] || fail "both are '$1'"
}

# holds FILE TEXT
holds() {
    grep -qaF -e "$2" "$1" || fail "$1 lacks '$2': $(head -c 1500 "$1")"
}

# lacks FILE TEXT
lacks() {
    [ -f "$1" ] || fail "$1 does not exist"
    nowhere -F -e "$2" "$1"
}

# nowhere [GREP-OPTION...] PATTERN PATH...: no file matches, and every file can be read.
nowhere() {
    local status=0
    grep -rla "$@" >&2 || status=$?
    [ "$status" -eq 1 ] || fail "grep $* gave $status, not 1"
}

absent() {
    [ ! -e "$1" ] || fail "$1 exists"
}

# many_tests COUNT: a JUnit file in suites of 500. One test in 1,000 fails, and each takes longer.
many_tests() {
    seq 0 $(($1 - 1)) | awk 'BEGIN { print "<testsuites>" } END { print "</testsuite></testsuites>" }
        $1 % 500 == 0 { printf "%s<testsuite name=\"suite_%d\">\n", $1 ? "</testsuite>" : "", $1 / 500 }
        { printf "<testcase name=\"case_%d\" time=\"%de-3\">%s</testcase>\n", $1, $1,
              $1 % 1000 == 700 ? "<failure message=\"wrong sum " $1 "\"/>" : "" }'
}

. "$ROOT/tests/cli/svg.sh"
