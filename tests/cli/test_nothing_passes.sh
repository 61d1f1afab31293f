# What is broken does not pass under default settings.
. "$ROOT/tests/cli/running.sh"

test_a_failing_exit_status_fails_unless_it_is_expected() {
    run_suite <<<'subjects: [{name: a, command: [sh, -c]}]
tasks: [{id: contains, args: ["echo ok; exit 3"], checks: [{contains: ok}]},
        {id: verify, args: ["exit 3"], checks: [{verify: ["true"]}]},
        {id: exit, args: ["echo ok; exit 3"], checks: [{contains: ok}, {exit: 3}]},
        {id: error, args: ["echo ok; exit 3"], checks: [{error: true}, {contains: ok}]}]'
    same "$(statuses a)" 'contains=fail verify=fail exit=pass error=pass'
}

test_a_subject_that_never_started_has_no_score() {
    printf '%s\n' 'schema_version: suite/1.0' \
        'subjects: [{name: gone, command: [/no/such]}, {name: a, command: [sh, -c]}, {name: b, command: [sh, -c]}]' \
        'tasks: [{id: t, args: ["true"], for: {b: {args: ["false"]}}}, {id: u, args: ["true"], for: {gone: {unsupported: x}}}]' >suite.yaml
    run 0 report-run suite.yaml -o out
    same "$(jq .summary.score out/gone.json)" null
    jq '.summary += {score: 0, coverage_percent: 0}' out/gone.json >earlier.json
    for report in out/gone.json earlier.json; do
        run 0 render-live "$report" out/[ab].json -o live.svg
        same "$(values live.svg value) $(values live.svg status)" '100 50 - measured measured environment_blocked'
    done
}

test_a_run_s_folder_is_judged_whole() {
    printf '%s\n' 'schema_version: suite/1.0' 'baseline: old' \
        'subjects: [{name: old, command: [echo, "80"]}, {name: new, command: [echo, "20"]}, {name: gone, command: [/no/such]}]' \
        'tasks: [{id: t, artifacts: ["{output}"], checks: [{verify: [sh, -c, "echo {\\\"score\\\": $(cat {output})}"]}]}]' >suite.yaml
    run 0 report-run suite.yaml -o out
    run 1 report-compare out
    holds stderr '"t" regressed (old → new)'
    holds stderr '"t" is no longer measured (old → gone)'
    lacks stderr artifacts
}

test_timings_are_judged_within_a_run_and_between_two() {
    for side in 0.01 0.2; do
        printf '%s\n' 'schema_version: suite/1.0' 'baseline: old' \
            "subjects: [{name: old, command: [sleep, '0.01']}, {name: new, command: [sleep, '$side']}]" \
            'tasks: [{id: t, timed: {warmup: 0, rounds: 5}}]' >suite.yaml
        run 0 report-run suite.yaml -o "$side"
        # The clock is no part of a test.
        jq --argjson new "$side" '.runs[].results[0].samples = {wall_seconds: [0.01, 0.0101, 0.0102, 0.0103, 0.0104],
            cpu_seconds: [1, 1, 1, 1, 1], peak_bytes: [1, 1, 1, 1, 1]} | .runs[1].results[0].samples.wall_seconds[] *= $new * 100' \
            "$side/timings.json" >timings.json
        mv timings.json "$side"
    done
    run 0 report-compare 0.01
    run 1 report-compare 0.2
    holds stderr '"t" regressed (old → new, wall time)'
    run 1 report-compare 0.01 0.2
    holds stderr '"t" regressed (new: 0.01 → 0.2, wall time)'
}

test_subfolders_meet_their_like() {
    tests() {
        mkdir -p "$1"
        echo "<testsuite><testcase classname='c' name='t'>$2</testcase></testsuite>" >"$1/junit.xml"
    }
    tests old/linux ''
    tests old/mac '<failure/>'
    tests new/linux '<failure/>'
    tests new/mac '<failure/>'
    run 1 report-compare old new
    holds stderr 'regressed (junit (linux): old → new)'
    for side in a b; do
        for run in 1 2 3; do
            mkdir -p $side/run-$run
            echo "BenchmarkA 1 10$run ns/op" >$side/run-$run/bench.txt
        done
    done
    run 0 report-compare a b --format json
    same "$(jq -c '[.comparisons[].rows[].new.runs]' stdout)" '[3]'
}

test_a_total_is_gated_wherever_it_stands() {
    printf 'task,time_ms\nparse,10\nlex,5\nTotal,15\n' >old.csv
    printf 'task,time_ms\nparse,10\nlex,5\nTotal,150\n' >new.csv
    run 1 report-compare old.csv new.csv
    holds stderr 'Total'
    run 0 report-history h.jsonl old.csv --commit a1 --date 2026-03-01
    run 1 report-compare --history h.jsonl new.csv
}

test_hyperfine_s_running_maximum_is_not_judged() {
    export_of() {
        jq -n "{results: [$1, $2] | to_entries | map({command: \"c\(.key)\", median: 1, times: [1], memory_usage_byte: [.value]})}"
    }
    export_of 1000 2000 >old.json
    export_of 9000 9000 >new.json
    run 0 report-compare old.json new.json
    run 0 render-perf new.json --metric memory_usage_byte -o perf.svg
    same "$(values perf.svg value)" '9000 -'
}

test_a_failure_that_only_a_header_counts_is_an_error() {
    echo '<testsuite name="s" failures="2"><testcase name="t"><flakyFailure/><flakyFailure/></testcase></testsuite>' >reruns.xml
    echo '<testsuite name="s" errors="1"><testcase name="t"/></testsuite>' >hidden.xml
    echo '{"results": {"tool": {"name": "x"}, "summary": {"tests": 2, "passed": 1, "failed": 1},
        "tests": [{"name": "t", "status": "passed", "duration": 1}]}}' >hidden.json
    for each in 'reruns.xml pass' 'hidden.xml pass error' 'hidden.json pass error'; do
        run 0 render-matrix "${each%% *}" -o m.svg
        same "$(values m.svg status)" "${each#* }"
    done
}

test_a_failure_among_numbers_is_a_failure() {
    printf 'task,time_ms\nparse,10\nlink,20\n' >old.csv
    printf 'task,time_ms\nparse,10\nlink,OOM\n' >new.csv
    run 1 report-compare old.csv new.csv --allow-missing
    holds stderr '[regressed]'
}

test_a_row_that_is_marked_as_failed_is_a_failure() {
    for heading in crashed failed 'Timed out' is_error; do
        printf 'task,time_ms,%s\nparse,10,false\nlink,20,false\n' "$heading" >old.csv
        sed s/20,false/2,true/ old.csv >new.csv
        run 1 report-compare old.csv new.csv --allow-missing
        holds stderr '(old → new): 20 ms → '
        lacks stdout faster
        run 0 report-compare old.csv old.csv --strict
    done
    printf 'task,model,status,crashed\nlink,heron,pass,no\n' >old.csv
    sed s/no$/yes/ old.csv >new.csv
    run 1 report-compare old.csv new.csv
    holds stderr 'pass → error'
    sed -i s/crashed/cached/ old.csv new.csv
    run 0 report-compare old.csv new.csv
}

test_numbers_beside_statuses_are_judged_unless_they_are_of_tests() {
    for side in old:10 new:1000; do
        printf 'task,status,time_ms\na,pass,%s\n' "${side#*:}" >"${side%:*}.csv"
    done
    run 1 report-compare old.csv new.csv
    run 0 report-history h.jsonl old.csv --commit c1
    run 1 report-compare --history h.jsonl new.csv
    sed -i s/task/test/ old.csv new.csv
    run 0 report-compare old.csv new.csv
}

test_an_unknown_status_is_no_pass_in_junit_or_in_a_wide_table() {
    case_of() { echo "<testsuite><testcase name='a' status='$1'/></testsuite>" >"$2"; }
    case_of run old.xml
    case_of TLE new.xml
    run 1 report-compare old.xml new.xml
    holds stderr '[regressed]'
    case_of zorp new.xml
    run 1 report-compare old.xml new.xml
    holds stderr '[unknown-status]'
    run 0 report-compare old.xml new.xml --status-word zorp=pass
    printf 'task,a,b\nt1,pass,pass\nt2,pass,zorp\nt3,pass,zorp\n' >wide.csv
    run 1 render-table wide.csv
    holds stderr '[unknown-status]'
}

test_a_rate_of_failures_is_better_lower() {
    for heading in failed_requests_per_second 'dropped frames/s' error_rps tests_not_passed 'Speed (s)' \
        'Brier score' completion_tokens; do
        printf 'name,%s\na,10\n' "$heading" >old.csv
        printf 'name,%s\na,90\n' "$heading" >new.csv
        run 1 report-compare old.csv new.csv
    done
    sed -i '1s/,.*/,uptime_s/' old.csv new.csv
    run 0 report-compare old.csv new.csv
}

test_a_log_in_a_gated_folder_is_read() {
    mkdir old new
    echo 'BenchmarkA 1 12 ns/op' >old/bench.out
    echo 'BenchmarkA 1 1200 ns/op' >new/bench.out
    run 1 report-compare old new
    holds stderr '[regressed]'
}
