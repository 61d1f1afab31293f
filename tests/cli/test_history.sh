# Keeping a history, seeing it, and gating on it. All the data here is invented.

export GIT_CEILING_DIRECTORIES=${PWD%/*}
unset GITHUB_SHA GITHUB_HEAD_REF GITHUB_REF_NAME CI_COMMIT_SHA CI_COMMIT_REF_NAME

# rows KIND KEYS INPUT...: those keys of each row, with a comma between rows.
rows() {
    render-table -q --format json --kind "$1" "${@:3}" |
        jq -r --arg keys "$2" '[.rows[] | [.[$keys | split(" ")[]] | tostring] | join(" ")] | join(", ")'
}

# series TASK VALUE...: rows of a long table, from the commit c1 on. A "-" is a gap.
series() {
    local task=$1 commit=0 value
    for value in "${@:2}"; do
        commit=$((commit + 1))
        [ "$value" = - ] || echo "c$commit,$task,$value"
    done
}

# junit TEST=p|f...
junit() {
    echo '<testsuite name="suite">'
    for test in "$@"; do
        echo "<testcase classname=\"Parser\" name=\"${test%=*}\">$([ "${test#*=}" = p ] || echo '<failure/>')</testcase>"
    done
    echo '</testsuite>'
}

commit() {
    GIT_COMMITTER_DATE=$1 git -c user.name=Jo -c user.email=jo@example.invalid commit -q --allow-empty -m "$1"
}

test_adding_keeps_earlier_bytes_and_knows_repeats() {
    echo 'BenchmarkA 1 100000000 ns/op' >a.txt
    echo 'BenchmarkA 1 300000000 ns/op' >b.txt
    run 0 report-history h.jsonl a.txt --commit c1
    cp h.jsonl first
    cp a.txt renamed.txt
    run 0 report-history h.jsonl renamed.txt --commit c1 --date 2030-01-01
    holds stdout 'added 0 runs; it had 1 already'
    cmp first h.jsonl
    run 0 report-history h.jsonl b.txt --commit c1
    same "$(head -n 1 h.jsonl)" "$(cat first)"
    same "$(rows trend 'task runs latest unit' h.jsonl)" 'BenchmarkA 1 0.2 s'
    run 0 report-validate h.jsonl
    run 0 report-validate --schema "$ROOT/schema/history.schema.json" first
}

test_every_sample_can_be_added_and_passes_its_own_gate() {
    for sample in "$DATA"/formats/{pytest.xml,gbench.json,go.txt,pytest-benchmark.json} \
        "$DATA"/formats/json/{jmh,bencher,lm-eval,promptfoo}.json "$EXAMPLE"/{costs.csv,audit.json}; do
        rm -f h.jsonl
        run 0 report-history h.jsonl "$sample" --commit c1
        run 0 report-compare --history h.jsonl "$sample" --format json
        same "$(jq '.counts | .unchanged > 0 and .improved + .no_longer_measured == 0' stdout)" true
    done
}

test_the_commit_comes_from_git_or_the_ci() {
    echo 'BenchmarkA 1 100 ns/op' >a.txt
    run 0 env CI_COMMIT_SHA=abc CI_COMMIT_REF_NAME=topic SOURCE_DATE_EPOCH=86400 report-history ci.jsonl a.txt
    same "$(jq -r '"\(.commit) \(.branch) \(.date)"' ci.jsonl)" 'abc topic 1970-01-02T00:00:00Z'
    git init -q -b trunk .
    commit 2026-03-01T10:00:00+01:00
    commit 2026-03-02T10:00:00+01:00
    run 0 report-history h.jsonl a.txt
    run 0 report-history h.jsonl a.txt --commit HEAD~1
    same "$(jq -r '"\(.commit) \(.date) \(.branch)"' h.jsonl)" "$(git log --format='%H %cI trunk')"
    run 0 render-trend h.jsonl -o t.svg
    same "$(values t.svg x)" "$(git log --reverse --format=%H | xargs)"
    run 0 env GITHUB_SHA=0123456 report-history h.jsonl a.txt
    holds stderr '[history-commit]'
}

test_two_branches_merge_by_union() {
    git init -q -b trunk .
    git config user.name Jo
    git config user.email jo@example.invalid
    echo 'h.jsonl merge=union' >.gitattributes
    add() {
        echo "BenchmarkA 1 $1 ns/op" | report-history -q h.jsonl - --commit "c$1" --date "2026-03-0$1"
        git add h.jsonl .gitattributes
        git commit -qm "$1"
    }
    add 1
    git branch topic
    add 3
    add 4
    git checkout -q topic
    add 2
    add 4
    add 5
    git merge -q trunk -m merge >/dev/null
    run 0 render-trend h.jsonl -o t.svg
    same "$(values t.svg x)" 'c1 c3 c4'
    says t.svg 'Left out: the runs of topic'
    run 0 render-trend h.jsonl --branch topic -o t.svg
    same "$(values t.svg x)" 'c2 c4 c5'
}

test_nothing_local_is_kept() {
    printf '<testsuite hostname="build-07.corp"><testcase name="reads /home/jo/work/a.txt é"><failure>%s</failure></testcase></testsuite>' \
        'in /home/jo' >t.xml
    run 0 report-history h.jsonl t.xml --commit c1 --branch /home/jo/topic --environment cwd=/home/jo/x
    lacks h.jsonl /home
    lacks h.jsonl build-07
    run 0 report-sanitize --check h.jsonl
    same "$(rows flaky task h.jsonl)" 'reads a.txt é'
}

test_a_torn_or_newer_or_foreign_file_is_handled() {
    echo 'BenchmarkA 1 100 ns/op' >a.txt
    report-history -q h.jsonl a.txt --commit c1 --date 2026-03-01
    report-history -q h.jsonl a.txt --commit c2 --date 2026-03-02
    head -c -30 h.jsonl >torn.jsonl
    same "$(rows trend runs torn.jsonl)" 1
    run 0 report-history torn.jsonl a.txt --commit c2 --date 2026-03-02
    holds stderr 'torn.jsonl:2:1: warning'
    cmp h.jsonl torn.jsonl
    jq -cS . h.jsonl | head -c -1 >edited.jsonl
    run 0 report-history edited.jsonl a.txt --commit c2
    run 0 report-history edited.jsonl a.txt --commit c3
    same "$(jq -r .commit edited.jsonl | xargs)" 'c1 c2 c3'
    sed '2s|history/1.1|history/2.0|' h.jsonl >newer.jsonl
    run 1 report-history newer.jsonl a.txt --commit c3
    holds stderr 'newer.jsonl:2:1: error: this line is history/2.0'
    run 1 report-history a.txt h.jsonl
    same "$(cat a.txt)" 'BenchmarkA 1 100 ns/op'
    run 2 report-history h.jsonl h.jsonl
    run 1 render-perf h.jsonl
    holds stderr 'render-trend draws a history'
}

test_data_js_is_read_imported_and_sanitized() {
    cp "$DATA/formats/data.js" .
    run 0 report-history h.jsonl data.js
    for input in data.js h.jsonl; do
        run 0 render-trend "$input" -o t.svg
        same "$(values t.svg value)" '1.2e-06 1.5e-06'
    done
    echo 'test parse ... bench: 3,000 ns/iter (+/- 10)' >new.txt
    run 1 report-compare --history h.jsonl new.txt
    holds stderr '1.5 µs → 3 µs'
    run 0 report-sanitize --in-place data.js
    same "$(head -n 1 data.js)" 'window.BENCHMARK_DATA = {'
    lacks data.js /home
    run 0 render-table "$DATA/formats/action-history.json" --format text
    same "$(grep -c '^\(Small\|Large\) *hits *Percent ↑' stdout)" 2
}

test_steps_drifts_and_environments_are_told_apart() {
    same "$(rows changes 'task metric change commit previous effect environment' "$EXAMPLE/history.csv")" \
        "render time_ms step b6692ea cb4e520 better null, render time_ms environment null fe2ef49 better runner medium → large, layout time_ms drift ca3512f 1b64538 worse null, parse time_ms step 12c6fc0 472b07b worse null"
    run 0 render-trend "$EXAMPLE/history.csv" -o t.svg --strict
    says t.svg '+33% at 12c6fc0'
    same "$(marks t.svg row status | grep -c 'export measured')" 53
    same "$(rows changes task "$EXAMPLE/history.csv" --since 2026-03-01)" 'layout, render'
    same "$(rows changes task "$EXAMPLE/history.csv" --last 15)" render
    same "$(rows trend task "$EXAMPLE/history.csv" --filter 'p' --top 1)" parse
    same "$(rows changes task "$EXAMPLE/history.csv" --min-change 50)" render
    run 1 render-trend "$EXAMPLE/history.csv" --since 2027-01-01
    run 2 render-trend "$EXAMPLE/history.csv" --since yesterday
}

test_odd_series_give_sensible_answers() {
    {
        echo commit,task,time_ms
        series constant 5 5 5 5 5 5 5 5 5 5
        series zero 0 0 0 0 0 0 0 0 0 0
        series from_zero 0 0 0 0 0 2 2 2 2 2
        series negative -4 -4 -4 -4 - -8 -8 -8 -8 -8
        series short 1 5 9
    } >h.csv
    same "$(rows changes 'task commit previous before after ratio effect' h.csv)" \
        'from_zero c6 c5 0 2 null worse, negative c6 c4 -4 -8 null better'
    same "$(rows trend 'task level' h.csv --filter 'constant|^zero|short')" 'constant 5, zero 0, short null'
    run 0 render-trend h.csv -o t.svg --strict
    says t.svg '1 series is too short'
}

test_tables_are_put_in_the_order_of_their_dates() {
    order() { render-trend -q -o t.svg "$@"; values t.svg x; }
    printf 'date,parse_ms\n2026-03-10 08:00:00 +0100,1\n2026/03/02,2\n2026-03-04 09:30,3\n' >wide.csv
    same "$(order wide.csv)" '2026-03-02 2026-03-04 2026-03-10'
    printf 'commit,date,name,score\nz,2026-03-02,m,1\ny,2026-03-02,m,2\nx,2026-03-01,m,3\n' >log.csv
    same "$(order log.csv)" 'x y z'
    printf 'release,score\nv2,50\nv10,60\nv1,70\n' >rows.csv
    same "$(order rows.csv)" 'v1 v2 v10'
    printf 'timestamp,task,time_ms\n2026-03-01T10:00:01,a,5\n2026-03-01T10:00:09,b,6\n' >one.csv
    run 0 report-history h.jsonl one.csv --commit c1
    same "$(rows trend 'task latest' h.jsonl)" 'a 5, b 6'
    printf 'commit,author,task,size,time_ms\na,Jo,t,1,5\na,Jo,t,2,6\nb,Al,t,1,7\nb,Al,t,2,8\n' >sizes.csv
    same "$(rows trend 'task latest' sizes.csv)" 't (size=1) 7, t (size=2) 8'
}

test_folders_and_dated_reports_are_histories() {
    for run in 1 2 10; do
        mkdir -p "runs/$run"
        junit a=p "b=$([ "$run" = 1 ] && echo p || echo f)" >"runs/$run/tests.xml"
        sed "s/<testsuite /&timestamp=\"2026-03-$((30 - run))T00:00:00\" /" "runs/$run/tests.xml" >"night-$run.xml"
    done
    same "$(rows flaky 'task verdict since' runs)" 'b broken 2'
    run 0 render-trend runs -o t.svg
    same "$(marks t.svg x value | xargs)" '1 100 2 50 10 50'
    run 0 render-matrix runs --filter b -o m.svg
    same "$(values m.svg column)" '1 2 10'
    same "$(rows flaky 'task verdict since' night-*.xml)" 'b fixed night-1'
}

test_flaky_is_told_from_broken() {
    {
        echo commit,test,status
        series steady pass pass pass pass pass pass pass pass pass pass pass pass
        series flaky pass fail pass pass fail pass pass pass pass fail pass fail
        series broken pass pass pass pass pass pass pass pass fail fail fail fail
        series was_flaky pass fail pass fail pass pass fail fail fail fail fail fail
        series fixed pass pass fail fail fail fail pass pass pass pass pass pass
        series once pass pass pass fail pass pass pass pass pass pass pass pass
    } >h.csv
    same "$(rows flaky 'task verdict since failures flips' h.csv)" \
        'was_flaky broken c7 8 5, broken broken c9 4 1, flaky flaky null 4 7, once failed_once null 1 2, fixed fixed c7 4 2'
    run 0 render-matrix h.csv --filter once --last 3 -o m.svg
    same "$(values m.svg column)" 'c10 c11 c12'
    says m.svg 'last 3 of 12 commits'
    printf 'test,status\nsteady,pass\nflaky,fail\nbroken,fail\nwas_flaky,fail\nfixed,pass\nonce,pass\n' >new.csv
    run 0 report-compare --history h.csv new.csv --format json
    holds stderr '"flaky" does not pass, but its history shows it to be flaky'
    same "$(jq -r '.comparisons[].rows[] | select(.known_flaky).id' stdout)" flaky
    mv stdout verdict.json
    run 0 report-validate verdict.json
    sed -i 's/once,pass/once,fail/' new.csv
    run 1 report-compare --history h.csv new.csv
    holds stderr '"once" regressed'
    junit a=p >pass.xml
    junit a=f >fail.xml
    report-history -q h.jsonl pass.xml fail.xml --commit c1
    same "$(rows flaky 'task verdict' h.jsonl)" 'a flaky'
}

test_the_gate_goes_by_the_last_level_and_each_noise() {
    {
        echo commit,task,time_ms
        series gone 1 1 1
        series quiet 200 202 198 200 201 199 100 101 99 100 101 99
        series noisy 100 130 80 120 75 110 90 135 70 105 125 85
    } >h.csv
    gate() { printf 'task,time_ms\n%b' "$2" >new.csv; run "$1" report-compare --history h.csv new.csv "${@:3}"; }
    gate 0 'quiet,101\nnoisy,140\nfresh,5\n'
    gate 1 'quiet,115\nnoisy,100\n'
    holds stderr '"quiet" regressed (h → new): 100 ms → 115 ms'
    gate 0 'quiet,115\nnoisy,100\n' --threshold 20
    gate 1 'quiet,100\nnoisy,400\n'
    gate 1 'quiet,100\n'
    holds stderr '"noisy" is no longer measured'
    gate 1 'other,100\n'
    holds stderr '[not-comparable]'
    gate 1 'quiet,100\nnoisy,100\ngone,2\n'
    holds stderr 'too little history for 1 of 3 values'
    run 1 report-compare --history h.csv "$EXAMPLE/history.csv"
    holds stderr 'itself a history of 60 commits'
}

test_the_gate_forgets_what_was_skipped_or_crashed_before() {
    tap() { printf 'TAP version 13\n1..2\nok 1 - a\n%s\n' "$2" >"$1.tap"; }
    tap pass 'ok 2 - b'
    tap skip 'ok 2 - b # SKIP'
    tap crash 'Bail out! no disk'
    report-history -q h.jsonl pass.tap --commit c1
    run 1 report-compare --history h.jsonl skip.tap
    holds stderr '"b" is no longer measured'
    report-history -q h.jsonl crash.tap --commit c2
    report-history -q h.jsonl skip.tap --commit c3
    run 0 report-compare --history h.jsonl skip.tap
    run 1 report-compare --history h.jsonl crash.tap
    holds stderr '[regressed]'
    same "$(rows flaky verdict h.jsonl)" failed_once

    printf 'BenchmarkA 1 5 ns/op 8 B/op\nBenchmarkB 1 5 ns/op 8 B/op\n' >both.txt
    printf 'BenchmarkA 1 5 ns/op 8 B/op\nBenchmarkB 1 5 ns/op\n' >less.txt
    report-history -q h.jsonl both.txt --commit c3
    run 0 report-compare --history h.jsonl less.txt
    run 1 report-compare --history h.jsonl less.txt --metric all
    report-history -q h.jsonl less.txt --commit c4
    run 0 report-compare --history h.jsonl less.txt --metric all
}

test_a_history_works_in_a_config_and_a_bundle() {
    report-history -q h.jsonl "$EXAMPLE/history.csv"
    same "$(rows changes 'task change commit ratio' h.jsonl)" \
        "$(rows changes 'task change commit ratio' "$EXAMPLE/history.csv")"
    echo '{"documents": ["README.md"], "figures": [
        {"name": "t", "chart": "trend", "inputs": ["h.jsonl"], "last": 40, "output": "t.svg"},
        {"name": "c", "table": "changes", "inputs": ["h.jsonl"], "filter": "parse"}]}' >proofsheet.json
    printf '<!-- proofsheet:%s --><!-- /proofsheet -->\n\n' t c >README.md
    run 0 render-readme --strict
    holds README.md '| 12c6fc0 |'
    says t.svg 'last 40 of 60 commits'
    run 0 report-publish h.jsonl -o out
    run 0 report-verify out
    same "$(cd out/charts; echo *.png)" trend.png
    says out/charts/trend.svg '+33% at 12c6fc0'
    holds out/index.html 'latest change: drift, 1b64538 to ca3512f'
    cp "$EXAMPLE/history.csv" .
    sed -i 's/h.jsonl/history.csv/' proofsheet.json
    run 0 report-publish --config proofsheet.json -o site
    says site/charts/t.svg 'last 40 of 60 commits'
    holds site/index.html 472b07b
}

test_real_histories() {
    needs_samples
    same "$(rows changes 'change commit' "$SAMPLES/history/tigerbeetle.csv")" 'step c015, step c071'
    report-history -q all.jsonl "$SAMPLES/history/storey-data.js"
    same "$(rows changes commit all.jsonl --top 2)" "$(jq -rs '.[49].commit | "\(.), \(.)"' all.jsonl)"
    failures=0
    for ((runs = 1; runs < 57; runs++)); do
        head -n "$runs" all.jsonl >past.jsonl
        sed -n "$((runs + 1))p" all.jsonl >new.jsonl
        report-compare --history past.jsonl new.jsonl >/dev/null 2>&1 || failures=$((failures + 1))
    done
    echo "# the gate fails $failures of 56 runs of storey-data.js"
    [ "$failures" -le 5 ] || fail "$failures failures"
}
