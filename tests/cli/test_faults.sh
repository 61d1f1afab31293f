# Whatever goes wrong, and whenever, each file is the old one or the new one, whole.

RESULTS=$EXAMPLE/results/published

# faulty FAULT STEP COMMAND...: in ./work. Sets $status, and leaves ./stderr.
faulty() {
    status=0
    (cd work || exit
        FAULT=$1 FAULT_AT=$2 LD_PRELOAD=$BUILD/tests/inject.so \
        ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 \
        /usr/bin/python3 -I -S -c 'import os, signal, sys
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execvp(sys.argv[1], sys.argv[1:])' "${@:3}"
        exit $?) >/dev/null 2>stderr || status=$?
}

# survive FAULT COMMAND...: injects the fault at each step in turn of a command that turns the
# folder ./old into ./new. Each entry of the folder must be whole, as it is in one of them.
survive() {
    local fault=$1 step
    shift
    cp -R old new
    (cd new && "$@" >/dev/null)
    run 1 diff -rq old new # the command must change something
    for ((step = 1; ; step++)); do
        rm -rf work
        cp -R old work
        faulty "$fault" "$step" "$@"
        grep -q injected stderr || break
        for entry in $(ls new); do
            diff -rq "old/$entry" "work/$entry" >/dev/null 2>&1 || diff -r "new/$entry" "work/$entry"
        done
        case $fault:$status in
        kill:137) (cd work && "$@" >/dev/null) && diff -r new work || fail "no recovery at $step" ;;
        interrupt:130) ;;
        full:2 | readonly:2) grep -qE 'No space left|Read-only' stderr || fail "$(cat stderr)" ;;
        full:0 | readonly:0) diff -r new work ;;
        *) fail "$fault at step $step gave $status: $(cat stderr)" ;;
        esac
        same "$(find work -name '.proofsheet*')" ''
    done
    [ "$step" -gt 3 ] || fail "only $step steps"
    echo "# $1: $fault at each of $((step - 1)) steps"
    rm -rf new
}

survive_publishing() {
    mkdir old
    printf 'BenchmarkA 1 5 ns/op\n' >old/times.txt
    (cd old && report-publish -q times.txt -o out --archive out.tar.gz --title Old)
    survive "$1" report-publish times.txt -o out --archive out.tar.gz --title New
}

test_publishing_survives_a_full_disk() { survive_publishing full; }
test_publishing_survives_a_read_only_folder() { survive_publishing readonly; }
test_publishing_survives_sigint() { survive_publishing interrupt; }
test_publishing_survives_sigkill() { survive_publishing kill; }

test_a_readme_survives_each_fault() {
    mkdir old
    cp "$RESULTS/wren.json" old
    echo '{"documents": ["README.md"], "figures": [
        {"name": "a", "chart": "live", "inputs": ["w*.json"], "output": "a.svg"}]}' >old/proofsheet.json
    echo '<!-- proofsheet:a --><!-- /proofsheet -->' >old/README.md
    (cd old && render-readme -q && cp "$RESULTS/heron.json" wren.json)
    for fault in full readonly interrupt kill; do
        survive "$fault" render-readme
    done
}

test_sanitizing_in_place_survives_each_fault() {
    mkdir old
    echo '{"a": "/home/jo/work/a.txt"}' | tee old/a.json >old/b.json
    for fault in full readonly interrupt kill; do
        survive "$fault" report-sanitize --in-place a.json b.json
    done
}

# Adding is done in place, so after a kill the last line may be torn. No earlier byte may change.
test_a_history_survives_each_fault() {
    mkdir old
    printf 'BenchmarkA 1 5 ns/op\n' >a.txt
    printf 'commit,task,time_ms\nc2,a,1\nc3,a,2\n' >old/more.csv
    report-history -q old/h.jsonl a.txt --commit c1
    cp -R old new
    report-history -q new/h.jsonl new/more.csv
    for outcome in full:2 readonly:2 interrupt:130 kill:137; do
        for step in 1 2; do
            rm -rf work
            cp -R old work
            faulty "${outcome%:*}" "$step" report-history h.jsonl more.csv
            holds stderr injected
            same "$status" "${outcome#*:}"
            [ "$status" -ne 2 ] || cmp old/h.jsonl work/h.jsonl
            same "$(head -n 1 work/h.jsonl)" "$(cat old/h.jsonl)"
            run 0 render-table work/h.jsonl --kind trend
            run 0 report-history work/h.jsonl work/more.csv
            cmp new/h.jsonl work/h.jsonl
        done
    done
    same "$(calls report-history first.jsonl more.csv)" '0: sync sync' # the file and its folder
}

test_writers_at_once_lose_no_run() {
    printf 'BenchmarkA 1 5 ns/op\n' >a.txt
    writers=()
    for commit in 1 2 3 4 5 6 1 2 3 4 5 6; do
        report-history -q new/h.jsonl a.txt --commit "c$commit" &
        writers+=($!)
    done
    for writer in "${writers[@]}"; do
        wait "$writer"
    done
    same "$(jq -r .commit new/h.jsonl | sort | xargs)" 'c1 c2 c3 c4 c5 c6'
}

# calls COMMAND...: its syncs and renames, in order.
calls() {
    TRACE=1 faulty none 0 "$@"
    echo "$status:" $(grep -x 'sync\|rename' stderr)
}

test_what_replaces_something_is_synced_before_the_rename() {
    mkdir work
    echo '{"a": "/home/jo/work/a.txt"}' | tee work/a.json >work/b.json
    same "$(calls report-sanitize a.json -o new.json)" '0: rename'
    same "$(calls report-sanitize --in-place a.json b.json)" '0: sync sync rename rename'
    printf 'BenchmarkA 1 5 ns/op\n' >work/times.txt
    publish='report-publish times.txt -o out --archive out.tar.gz'
    same "$(calls $publish)" '0: rename rename'
    # The first rename finds the earlier bundle in its way, and the second swaps the two.
    same "$(calls $publish)" '0: sync sync rename rename rename'
}

test_a_bundle_is_replaced_where_folders_cannot_be_swapped() {
    mkdir work
    run 0 report-publish "$RESULTS/wren.json" -o work/out
    NO_EXCHANGE=1 faulty none 0 report-publish "$RESULTS/heron.json" -o out
    same "$status $(ls -A work) $(ls work/out/reports)" '0 out heron.json'
}

test_a_closed_pipe_is_an_error_that_loses_nothing() {
    echo '{"a": "/home/jo/work/a.txt"}' >a.json
    cp "$RESULTS/wren.json" .
    run 0 render-readme --init wren.json
    for command in 'report-publish wren.json -o out' render-readme 'report-sanitize --in-place a.json' \
        'render-live wren.json -o - --format svg'; do
        run 2 /usr/bin/python3 -c 'import os, sys
reader, writer = os.pipe()
os.close(reader)
os.dup2(writer, 1)
os.execvp(sys.argv[1], sys.argv[1:])' $command
        holds stderr 'Broken pipe'
    done
    run 0 report-verify out
    run 0 render-readme --check
    same "$(cat a.json)" '{"a": "a.txt"}'
}

test_publishers_at_once_leave_one_whole_bundle() {
    for round in 1 2 3; do
        publishers=()
        for name in wren heron plover; do
            report-publish -q "$RESULTS/$name.json" -o out --archive out.tar.gz &
            publishers+=($!)
        done
        for publisher in "${publishers[@]}"; do
            wait "$publisher"
        done
        run 0 report-verify out out.tar.gz
        same "$(tar -xzOf out.tar.gz benchmark-report/SHA256SUMS)" "$(cat out/SHA256SUMS)"
        same "$(ls -A | LC_ALL=C sort | xargs)" 'out out.tar.gz stderr stdout'
    done
}
