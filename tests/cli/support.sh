# What the command-line tests share. Each test_ function runs in an empty folder of its own,
# and the first command that fails ends it.
set -Eeuo pipefail
trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR

PATH=$BUILD/bin:$PATH
DATA=$ROOT/tests/data
EXAMPLE=$ROOT/published/example
unset SOURCE_DATE_EPOCH

fail() {
    echo "line ${BASH_LINENO[-2]}: $*" >&2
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

# holds FILE TEXT
holds() {
    grep -qaF -e "$2" "$1" || fail "$1 lacks '$2': $(head -c 1500 "$1")"
}

# lacks FILE TEXT
lacks() {
    [ -f "$1" ] || fail "$1 does not exist"
    ! grep -qaF -e "$2" "$1" || fail "$1 holds '$2'"
}

absent() {
    [ ! -e "$1" ] || fail "$1 exists"
}

. "$ROOT/tests/cli/svg.sh"
