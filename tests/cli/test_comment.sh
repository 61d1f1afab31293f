# What a pull request is told: the comment, the annotations, and the action that posts them.
# All the data is invented.

export GITHUB_STEP_SUMMARY=summary.md GITHUB_REPOSITORY=o/r
PATH=$ROOT/tests/cli/stand_in:$PATH

# junit FILE CASE...: each case is its attributes, then "|" and what it holds.
junit() {
    local file=$1 case
    shift
    for case; do
        printf '<testcase %s>%s</testcase>\n' "${case%%|*}" "${case#*|}"
    done | sed '1i<testsuite name="s">
$a</testsuite>' >"$file"
}

two_runs() {
    junit old.xml 'name="adds"|' 'name="divides"|' 'name="rounds"|' 'name="parses"|<failure/>'
    junit new.xml 'name="adds"|' 'name="parses"|' \
        'name="divides" file="test/math.js" line="12"|<failure message="expected 2, got 3"/>' \
        'name="fresh"|<error message="no such file"/>'
}

# push [VARIABLE=VALUE]...: runs the action on a pull request, with the status in $1.
push() {
    local status=$1
    shift
    [ -f comments.json ] || echo '[]' >comments.json
    run "$status" env COMMENT=true COMMENT_ID=job PULL_REQUEST=7 GH_TOKEN=bot OLD=old.xml \
        NEW=new.xml "$@" "$ROOT/scripts/action"
}

# Each comment's id, and its first sign.
verdicts() {
    jq -r 'map("\(.id) \(.body | sub("<!--.*-->\\s*"; "") | .[:1])") | join(", ")' comments.json
}

test_the_verdict_comes_first_then_the_causes_then_the_rest() {
    two_runs
    run 1 report-compare old.xml new.xml --format markdown
    same "$(sed '/^<details>/q' stdout | grep -v '^>' | cat -s)" \
        '❌ **Failed: 1 regressed, 1 no longer measured** · old → new · 3/4 → 2/4 pass

#### What got worse

- **divides**: pass → fail · test/math.js:12
  ```text
  expected 2, got 3
  ```
- **rounds**: pass → not run

#### New, and not passing

- **fresh**: not run → error
  ```text
  no such file
  ```

<details><summary>In detail: 1 regressed, 1 no longer measured, 1 repaired, 1 newly measured, 1 unchanged</summary>'
    holds stdout '| parses |'
    same "$(tail -n 1 stdout)" '</details>'
}

test_the_verdict_is_the_exit_status() {
    junit old.xml 'name="a"|' 'name="b"|'
    junit new.xml 'name="a"|' 'name="c"|<failure/>'
    junit idle.xml 'name="a"|<skipped/>'
    run 0 report-compare old.xml new.xml --format markdown --allow-missing
    holds stdout '✅ **Passed, but 1 new test fails**'
    run 1 report-compare old.xml new.xml --format markdown --allow-missing --strict
    holds stdout '❌ **Failed'
    cp idle.xml idle2.xml
    run 1 report-compare idle.xml idle2.xml --format markdown
    holds stdout '❌ **Failed'
}

test_a_cause_is_found_where_the_message_has_none() {
    junit old.xml 'name="ctest"|' 'name="pytest"|' 'name="unit"|' 'name="unittest"|'
    junit new.xml $'name="ctest"|<failure message=""/><system-out>starting\nsum is 3\n</system-out>' \
        $'name="pytest"|<failure>def test():\n&gt;  f()\nE   KeyError: 4\n\nt.py:2</failure>' \
        $'name="unit"|<failure message="self = &lt;T>\n> f()\nE   1 != 0"/>' \
        $'name="unittest"|<error>Traceback (most recent call last):\n  File "t.py"\n    f()\nOSError: full\n</error>'
    run 1 report-compare old.xml new.xml --format markdown
    same "$(grep -A1 '```text' stdout | grep -v -e '```' -e '^--')" $'  sum is 3\n  KeyError: 4\n  1 != 0\n  OSError: full'
}

test_a_label_is_sanitized_as_the_reports_are() {
    two_runs
    run 1 report-compare old.xml new.xml --label /home/sam/base --label /home/sam/head --format markdown
    holds stdout 'base → head'
    lacks stdout /sam
    lacks stderr option-unused
}

test_names_and_messages_stay_text() {
    jq -n '["</details><img src=x onerror=alert(1)>", "@all #1 [a](http://b)", "- **x** `y`\n# z"]
        | ["task,status,message"] + map([., "pass", ""] | @csv) | .[]' -r >old.csv
    sed 's/,"pass",""$/,fail,"``` <\/details> @all"/' old.csv >new.csv
    run 1 report-compare old.csv new.csv --format markdown
    holds stdout '- **&lt;/details&gt;&lt;img src=x onerror=alert(1)&gt;**: pass → fail'
    holds stdout '- **`@all` `#1` `[a](http://b)`**: pass → fail'
    holds stdout '- **\- \*\*x\*\* &#96;y&#96; \# z**: pass → fail'
    same "$(grep -cx '  ````text' stdout) $(grep -cx '  ``` </details> @all' stdout)" '3 3'
    same "$(sed '/^  ````text/,/^  ````$/d' stdout | grep -o '<[a-z/]*' | xargs)" \
        '<details <summary </summary </details'
}

test_thousands_of_failures_fit_in_a_comment() {
    seq 3000 | sed '1itask,status,message
s/.*/test number &,pass,/' >old.csv
    sed "s/,pass,/,fail,$(printf 'é<%.0s' {1..200})/" old.csv >new.csv
    push 1 OLD=old.csv NEW=new.csv
    jq -r '.[0].body' comments.json >body.md
    holds body.md '**Failed: 3,000 regressed**'
    same "$(grep -c '^- \*\*' body.md)" \
        "$((3000 - $(sed -n 's/^- And \([0-9]*\),\([0-9]*\) more.*/\1\2/p' body.md)))"
    holds body.md '</details>'
}

test_outputs_are_written_whatever_the_verdict() {
    two_runs
    run 1 report-compare old.xml new.xml -o a.md -o a.json -o a.txt --format github
    holds stdout '::error'
    for format in markdown:md json:json text:txt; do
        run 1 report-compare old.xml new.xml --format "${format%:*}"
        cmp stdout "a.${format#*:}"
    done
    run 2 report-compare old.xml new.xml -o a.svg
    run 2 report-compare old.xml new.xml -o a.md --format json
    run 2 report-compare old.xml new.xml -o new.xml --format text
    holds stderr 'this is an input'
    run 2 report-compare old.xml absent.xml -o b.md
    absent b.md
}

# annotated NEW: where the regressions from ./old.csv point.
annotated() {
    run 1 report-compare old.csv "$1" --format github --fail-on-new --allow-missing
    sed -n 's/^::error \(.*\),title=.*/\1/p' stdout | xargs
}

test_annotations_point_at_the_tests() {
    printf 'task,status\nz,pass\n' >old.csv
    touch here.c
    junit a.xml 'name="a" file="t\x,y.js" line="3"|<failure/>' \
        "name=\"b\" file=\"$PWD/here.c\"|<failure/>" \
        'name="c" file="/home/kim/c.py" line="5"|<failure/>'
    same "$(annotated a.xml)" 'file=t/x%2Cy.js,line=3,col=1 file=here.c file=a.xml'
    junit pytest.xml 'name="a" file="t.py" line="0"|<failure/>'
    sed -i 's/name="s"/name="pytest"/' pytest.xml
    same "$(annotated pytest.xml)" 'file=t.py,line=1,col=1'
    jq -n '{results: {tool: {name: "x"}, summary: {tests: 1, passed: 0, failed: 1, skipped: 0,
        pending: 0, other: 0, start: 0, stop: 0}, tests: [{name: "a", status: "failed",
        duration: 1, filePath: "a.ts", line: 8}]}}' >ctrf.json
    same "$(annotated ctrf.json)" 'file=a.ts,line=8,col=1'
    printf 'TAP version 13\nnot ok 1 - a\n  ---\n  location: "b.mjs:4:1"\n  ...\n1..1\n' >a.tap
    same "$(annotated a.tap)" 'file=b.mjs,line=4,col=1'
    echo '<Catch2TestRun name="t"><TestCase name="a" filename="t.cpp" line="9">
        <OverallResult success="false"/></TestCase></Catch2TestRun>' >catch.xml
    same "$(annotated catch.xml)" 'file=t.cpp,line=9,col=1'
    echo '<testsuites xmlns="http://check.sourceforge.net/ns"><suite><title>s</title>
        <test result="failure"><path>src</path><fn>t.c:6</fn><id>a</id><message>no</message></test>
        </suite></testsuites>' >check.xml
    same "$(annotated check.xml)" 'file=src/t.c,line=6,col=1'
}

test_one_comment_is_posted_and_then_updated() {
    two_runs
    push 1
    same "$(verdicts)" '100 ❌'
    same "$(jq -r '.[0].body' comments.json | sed 1,2d)" "$(cat summary.md)"
    # Others' comments, one with our marker, put ours on the second page.
    jq '[{id: 1, body: .[0].body}, {id: 2, body: "?"} | .user = {login: "kim", type: "User"}] + .' \
        comments.json >more.json
    mv more.json comments.json
    cp old.xml fixed.xml
    push 0 NEW=fixed.xml
    same "$(verdicts)" '1 ❌, 2 ?, 100 ✅'
    push 2 NEW=absent.xml
    same "$(verdicts)" '1 ❌, 2 ?, 100 ❌'
    holds comments.json 'could not be compared'
    push 0 NEW=fixed.xml COMMENT_ID='other --> job'
    same "$(verdicts)" '1 ❌, 2 ?, 100 ❌, 103 ✅'
    push 0 NEW=fixed.xml GH_TOKEN=kim
    same "$(verdicts)" '1 ✅, 2 ?, 100 ❌, 103 ✅'
}

test_without_the_permission_the_summary_stays() {
    two_runs
    cp old.xml fixed.xml
    push 0 NEW=fixed.xml GH_TOKEN=read-only
    holds stdout '::warning title=comment::No comment was posted: GitHub refused it (gh: Resource'
    holds stdout 'pull-requests: write'
    holds summary.md '✅ **Passed**'
    push 1 GITHUB_REPOSITORY=o/other
    holds stdout 'the comments cannot be read (gh: Not Found (HTTP 404))'
    push 1 PULL_REQUEST=
    holds stdout '::notice title=comment::No comment was posted: this run is not for a pull request'
    push 0 OLD= NEW=
    holds stdout 'there is no comparison'
    push 1 COMMENT=false
    lacks stdout 'title=comment'
    same "$(verdicts)" ''
}

test_ratios_and_gates_name_whom_they_are_of() {
    needs_samples
    run 0 render-table "$SAMPLES"/autocad-mcp/{published,later} --kind perf
    holds stdout '| 0.43× vs v1.4.0 |'
    holds stdout '| 0.96× vs v1.7.0 |'
    holds stdout 'For v1.7.0, f3523db only: No ratio is beyond the gate’s bound'
    run 0 render-perf "$SAMPLES"/autocad-mcp/{published,later} -o perf.svg
    holds perf.svg '0.96× vs v1.7.0'
}

test_an_enterprise_token_goes_to_its_own_server() {
    echo '[]' >comments.json
    echo verdict >verdict.md
    run 0 env PATH="$ROOT/tests/cli/stand_in:$PATH" GITHUB_SERVER_URL=https://git.example.com/ \
        GITHUB_REPOSITORY=o/r PULL_REQUEST=7 GH_TOKEN=bot "$ROOT/scripts/comment" verdict.md
    same "$(sort -u hosts)" git.example.com
    holds comments.json verdict
}
