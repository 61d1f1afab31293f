# Which test is which, crashes, and odd values. All data is invented.

# suite ATTRIBUTES NAME[:CHILD]...
suite() {
    local attributes=$1 entry
    shift
    echo "<testsuite $attributes>"
    for entry; do
        echo "<testcase classname='${CLASS:-shop.Cart}' name='${entry%%:*}'>$(sed -n 's|.*:\(.*\)|<\1/>|p' <<<"$entry")</testcase>"
    done
    echo '</testsuite>'
}

# ctrf TEST...: each is the members of one test.
ctrf() {
    jq -n "{results: {summary: {}, tests: [$(printf '{name: "loads", %s},' "$@" | sed 's/,$//')]}}"
}

# changes OLD NEW [OPTION]...: the counts that are not 0.
changes() {
    { report-compare "$@" --format json 2>stderr || true; } |
        jq -r '[.counts | to_entries[] | select(.value > 0) | "\(.value) \(.key)"] | join(", ")'
}

test_pytest_s_reruns_are_one_test_and_the_last_decides() {
    suite 'name="pytest"' adds >old.xml
    suite 'name="pytest"' adds adds adds:failure >new.xml
    same "$(changes old.xml new.xml)" '1 regressed'
    suite 'name="pytest"' adds adds >new.xml
    run 0 report-compare old.xml new.xml
    holds stdout 'pass (flaky)'
    holds stdout '1/1 → 1/1 pass (1 flaky)'
}

test_a_flaky_pass_is_marked_in_every_output() {
    suite 'name="s"' adds:flakyFailure pays ships:rerunFailure >t.xml
    run 0 render-matrix t.xml -o m.svg --strict
    same "$(marks m.svg status flaky | paste -sd ,)" 'pass true,pass -,pass -'
    says m.svg 'flaky: passed on a retry'
    run 0 render-live t.xml -o l.svg
    says l.svg '3/3 pass · 1 flaky'
    run 0 render-table t.xml -o t.json -o t.csv -o t.md
    same "$(jq -c '[.rows[].t.flaky]' t.json)" '[true,null,null]'
    holds t.csv 'adds,shop.Cart,100,pass,true'
    holds t.md 'pass (flaky)'
    suite 'name="s"' adds pays ships >old.xml
    run 0 report-compare old.xml t.xml --format json
    same "$(jq '.comparisons[0].rows[0].new.flaky' stdout)" true
    run 0 render-compare old.xml t.xml -o c.svg
    same "$(values c.svg flaky)" '- - - true'
}

test_retries_makes_attempts_of_any_runner_s_entries() {
    suite 'name="s"' adds pays >old.xml
    suite 'name="s"' adds:failure adds pays:failure pays:skipped >new.xml
    same "$(changes old.xml new.xml --retries)" '1 regressed, 1 unchanged'
    printf 'test,status\nadds,fail\nadds,pass\n' >t.csv
    run 0 render-table t.csv --retries
    holds stdout 'pass (flaky)'
    run 0 report-publish t.csv --retries -o bundle
    same "$(jq .reading.retries bundle/manifest.json)" true
}

test_ctrf_s_entries_are_attempts_only_if_their_retries_count_up() {
    ctrf 'status: "failed", retries: 0' 'status: "passed", retries: 1' >t.json
    run 0 render-matrix t.json -o m.svg
    same "$(marks m.svg status flaky)" 'pass true'
    ctrf 'status: "failed", retries: 2' 'status: "passed", retries: 1' >t.json
    run 0 render-matrix t.json -o m.svg
    same "$(values m.svg status)" 'fail pass'
}

test_an_id_a_file_or_a_browser_tells_tests_apart() {
    for key in testId id filePath browser; do
        ctrf "status: \"passed\", $key: \"a\"" "status: \"failed\", $key: \"b\"" >old.json
        ctrf "status: \"passed\", $key: \"b\"" "status: \"failed\", $key: \"a\"" >new.json
        same "$(changes old.json new.json)" '1 regressed, 1 repaired'
    done
    ctrf 'status: "passed", id: "1"' 'status: "failed", id: "2"' >old.json
    ctrf 'status: "failed", id: "3"' 'status: "passed", id: "4"' >new.json
    same "$(changes old.json new.json)" '2 unchanged'
}

test_a_suite_or_a_project_tells_tests_apart() {
    echo "<testsuites>$(CLASS=test suite 'name="Circle"' area)$(CLASS=test suite 'name="Square"' area:failure)</testsuites>" >old.xml
    CLASS=test suite 'name="Square"' area:failure >new.xml
    same "$(changes old.xml new.xml)" '1 no_longer_measured, 1 unchanged'
    export CLASS=cart.spec.ts
    suite 'name="c" hostname="webkit"' adds:failure >old.xml
    echo "<testsuites>$(suite 'name="c" hostname="firefox"' adds)$(cat old.xml)</testsuites>" >new.xml
    same "$(changes old.xml new.xml)" '1 newly_measured, 1 unchanged'
}

test_a_glob_of_surefire_s_files_is_one_subject() {
    mkdir old new
    for side in old new; do
        CLASS=a.A suite 'name="a.A"' adds >$side/TEST-a.A.xml
        CLASS=a.B suite 'name="a.B"' "pays$([ $side = old ] || echo :failure)" >$side/TEST-a.B.xml
    done
    same "$(render-table -q new/*.xml)" "$(render-table -q new)"
    same "$(changes old/*.xml new/TEST-a.B.xml new/TEST-a.A.xml)" '1 regressed, 1 unchanged'
}

test_a_new_failure_warns_and_may_fail() {
    suite 'name="s"' adds >old.xml
    suite 'name="s"' adds pays:failed >new.xml
    run 0 report-compare old.xml new.xml
    holds stderr 'warning: "pays" is new and does not pass'
    run 1 report-compare old.xml new.xml --fail-on-new
}

test_a_crash_fails_the_gate_and_its_end_is_a_repair() {
    suite 'name="s"' adds >old.xml
    echo "<testsuites>$(cat old.xml)<testsuite name='pay'><error message='set-up'/></testsuite></testsuites>" >new.xml
    same "$(changes old.xml new.xml)" '1 regressed, 1 unchanged'
    same "$(changes new.xml old.xml)" '1 repaired, 1 unchanged'
    printf 'goos: linux\npkg: x\nBenchmarkA-8 100 12 ns/op\n' >old.txt
    for ending in 'panic: test timed out after 10m0s' 'fatal error: out of memory' 'FAIL' $'--- FAIL: TestA\nFAIL\tx\t0.1s'; do
        printf '%s\n' "$(cat old.txt)" "$ending" >new.txt
        same "$(changes old.txt new.txt)" '1 regressed, 1 unchanged'
    done
    printf '%s\nBenchmarkB-8 \t' "$(cat old.txt)" >cut.txt
    run 0 render-perf cut.txt -o p.svg
    same "$(values p.svg status)" 'measured error'
}

test_go_s_settings_and_suffixes() {
    printf 'commit: a\nbranch: m\nBenchmarkX-8 1 10 ns/op\ncommit: b\nbranch: m\nBenchmarkX-8 1 90 ns/op\n' >t.txt
    run 0 render-perf t.txt -o p.svg
    same "$(marks p.svg row | paste -sd ,)" 'BenchmarkX (commit: a),BenchmarkX (commit: b)'
    echo 'BenchmarkHash/sha-256 1 10 ns/op' >old.txt
    echo 'BenchmarkHash/sha-256-4 1 10 ns/op' >new.txt
    same "$(changes old.txt new.txt)" '1 unchanged'
    holds stderr GOMAXPROCS
}

test_an_odd_value_costs_only_itself() {
    printf '\n<?xml version="1.0"?>\n<testsuite><testcase name="a" time="N/A"><failure message="\033[31mno&#x1B;[0m&#0;"/></testcase></testsuite>' >t.xml
    printf 'goos: linux\nBenchmarkA-8 \tbusy...  20\t 40 ns/op NaN hits/op\nBenchmarkB-8 x ns/op\n' >t.txt
    ctrf 'status: "passed", duration: -1' >ctrf.json
    echo '{"context": {}, "benchmarks": [{"name": "a", "threads": 1, "real_time": 5, "threads": 4.0, "x": -nan, "y": inf}]}' >gbench.json
    run 0 render-table t.xml --kind perf
    holds stdout '| a | **fail** | 0 | no |'
    same "$(grep -c warning stderr)" 2
    run 0 render-perf t.txt -o p.svg
    same "$(marks p.svg status value | paste -sd ,)" 'measured 4e-08,not_run -'
    same "$(grep -c odd-value stderr)" 2
    run 0 render-matrix ctrf.json -o m.svg
    holds stderr '-1 is not a number of milliseconds'
    run 0 render-perf gbench.json -o p.svg
    same "$(values p.svg value)" 5e-09
    run 0 report-publish t.xml t.txt ctrf.json gbench.json -o bundle
    run 0 report-verify bundle
}

test_no_name_is_a_command_to_a_ci_runner() {
    printf 'test,status\n::notice::a,pass\n##[error]b,pass\n' >old.csv
    sed s/pass/fail/ old.csv >::new.csv
    run 1 report-compare old.csv ::new.csv
    cat stdout stderr >all
    for format in text markdown csv; do
        render-table old.csv --format $format --note '::stop::x' >>all
    done
    nowhere '^ *::' all
    same "$(grep -c '##\[' all)" 1 # CSV keeps a name as it is
}

test_the_readme_is_the_default_document() {
    printf 'model,score\na,1\n' >t.csv
    echo '{"figures": [{"name": "t", "table": "leaderboard", "inputs": ["t.csv"], "output": "t.md"}]}' >proofsheet.json
    printf '<!-- proofsheet:other -->\n<!-- /proofsheet -->\n' >README.md
    run 0 render-readme
    sed -i s/other/t/ README.md
    run 1 render-readme --check
    run 0 render-readme
    holds README.md '| 1 | a | 1 |'
}
