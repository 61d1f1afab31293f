# The order of a history, its branch, and what is said of its commits. All the data is invented.

export GIT_CEILING_DIRECTORIES=${PWD%/*}
export GIT_{AUTHOR,COMMITTER}_NAME=Jo GIT_{AUTHOR,COMMITTER}_EMAIL=jo@example.invalid
export GIT_{AUTHOR,COMMITTER}_DATE=2026-03-01T10:00:00Z
unset "${!GITHUB_@}" "${!CI_@}"

# rows KIND KEYS INPUT...: those keys of each row, with a comma between rows.
rows() {
    render-table -q --format json --kind "$1" "${@:3}" |
        jq -r --arg keys "$2" '[.rows[] | [.[$keys | split(" ")[]] | tostring] | join(" ")] | join(", ")'
}

order() {
    render-trend -q -o t.svg "$@"
    values t.svg x
}

# table HEADING COMMIT...: one benchmark at each.
table() {
    echo "$1,time_ms"
    printf '"%s",5\n' "${@:2}"
}

# Twenty commits of one date. The eleventh slows two benchmarks of three.
repository() {
    git init -q -b main origin
    for step in $(seq 20); do
        printf 'task,time_ms\n' >origin/t.csv
        printf "%s,$((step > 10 ? 150 : 100)).$((step % 3))\n" parse link >>origin/t.csv
        echo "load,10.$((step % 2))" >>origin/t.csv
        git -C origin add t.csv
        git -C origin commit -qm "Step $step" -m 'The body is not kept.'
    done
}

test_commits_of_one_date_follow_their_ancestry() {
    repository
    cd origin
    git remote add origin 'https://jo:hunter2-secret@git.example.org/team/heron.git'
    for commit in $(git rev-list main); do
        git checkout -q "$commit"
        report-history -q ../h.jsonl t.csv --branch main
    done
    local cause=$(git rev-parse main~9)
    cd ..
    lacks h.jsonl hunter2
    lacks h.jsonl 'The body'
    same "$(rows commits 'commit subject worse better worse_by link' h.jsonl)" \
        "$cause Step 11 2 0 +50% https://git.example.org/team/heron/commit/$cause"
    run 0 render-table h.jsonl --kind commits
    holds stdout "[${cause:0:7}](<https://git.example.org/team/heron/commit/$cause>)"
    sort h.jsonl | jq -c 'del(.depth)' >shallow.jsonl
    same "$(order shallow.jsonl)" "$(order h.jsonl)"
    awk 'NR % 2 == 0' shallow.jsonl >unrelated.jsonl
    run 1 render-table unrelated.jsonl --kind changes
    holds stderr '[history-order]'
    awk 'NR % 2 == 0' h.jsonl | sort >sparse.jsonl
    local range="$(git -C origin rev-parse main~11 | cut -c -7)..${cause:0:7}"
    same "$(rows changes 'commit_range commit_subject' sparse.jsonl --filter parse)" "$range null"
    same "$(rows commits commit sparse.jsonl)" "$range"
    same "$(rows trend last_change sparse.jsonl --filter parse)" "+50% in $range"
}

test_a_shallow_clone_gives_its_parents_and_no_depth() {
    repository
    git clone -q --depth 1 "file://$PWD/origin" clone
    (cd clone && report-history -q ../h.jsonl t.csv)
    same "$(jq -r '"\(.parents[]) \(.depth) \(.repository)"' h.jsonl)" "$(git -C origin rev-parse main~) null null"
}

test_remotes_become_web_addresses_or_nothing() {
    git init -q .
    git commit -q --allow-empty -m 'Read /home/jo/data, says jo@corp.test-mail.org'
    echo 'BenchmarkA 1 5 ns/op' >a.txt
    address() {
        git config remote.origin.url "$1"
        rm -f h.jsonl
        report-history -q h.jsonl a.txt
        jq -r .repository h.jsonl
    }
    same "$(address git@example.org:team/heron.git)" https://example.org/team/heron
    same "$(address ssh://git@example.org:2222/team/heron/)" https://example.org/team/heron
    for private in /srv/heron.git jo@box.example.org:/home/jo/heron work:team/heron http://10.1.2.3/heron; do
        same "$(address "$private")" null
    done
    lacks h.jsonl /home/jo
    lacks h.jsonl test-mail
}

test_versions_go_by_their_numbers() {
    table version 1.10.0 v1.9 1.10.0-rc1 1.10.0-beta.2 1.10.0-beta.10 1.9.1 1.10.0.post1 >h.csv
    same "$(order h.csv)" 'v1.9 1.9.1 1.10.0-beta.2 1.10.0-beta.10 1.10.0-rc1 1.10.0 1.10.0.post1'
    table version 2025.10.1 2025.9.1 2025.11.0 >h.csv
    same "$(order h.csv)" '2025.9.1 2025.10.1 2025.11.0'
    printf 'version,date,time_ms\n2.0,2026-03-01,5\n1.1,2026-03-02,5\n2.1,2026-03-02,5\n' >h.csv
    same "$(order h.csv)" '1.1 2.0 2.1'
}

test_dates_are_read_as_people_and_git_write_them() {
    table date 'Fri Mar 6 10:00:00 2026 +0100' 'Thu, 5 Mar 2026 10:00:00 -0800' '4th March 2026' \
        'March 3, 2026 at 9:30 PM' 02.03.2026 20260301 '1772884800 +0100' 'Sun Mar  8 10:00:00 UTC 2026' >h.csv
    same "$(order h.csv)" "$(echo 2026-03-0{1..8})"
    table date 13/03/2026 01/04/2026 02/03/2026 >h.csv
    same "$(order h.csv)" '2026-03-02 2026-03-13 2026-04-01'
    table date 46083 46082.5 Total >h.csv
    same "$(order h.csv)" '2026-03-01 2026-03-02'
    table date 3/13/26 4/1/26 3/2/26 >h.csv
    same "$(order h.csv)" '2026-03-02 2026-03-13 2026-04-01'
    table date 02/03/2026 01/03/2026 04/03/2026 >h.csv
    same "$(order h.csv)" '01/03/2026 02/03/2026 04/03/2026'
}

test_an_order_that_cannot_be_told_is_an_error() {
    for dates in '01/02/2026 02/01/2026' '13/01/2026 01/13/2026' '2026-03-01 yesterday'; do
        table date $dates >h.csv
        run 1 render-table h.csv --kind changes
        holds stderr '[history-order]'
    done
    for commit in 0f3c9aa b6589fc; do
        mkdir -p runs/$commit
        echo 'BenchmarkA 1 5 ns/op' >runs/$commit/a.txt
    done
    run 1 render-trend runs
    holds stderr '[history-order]'
}

# add BRANCH TIME COUNT [OPTION]...
add() {
    for _ in $(seq "$3"); do
        added=$((${added-0} + 1))
        echo "BenchmarkA 1 $(($2 + added % 3)) ns/op $2 B/op" |
            report-history -q h.jsonl - --commit "c$added" --date "2026-03-01T10:$((10 + added)):00Z" --branch "$1" "${@:4}"
    done
}

test_the_gate_goes_by_the_target_or_the_main_line() {
    add master 100 4
    add main 100 4
    add topic 200 10
    add dev 200 10
    echo 'BenchmarkA 1 200 ns/op 200 B/op' >new.txt
    run 1 report-compare --history h.jsonl new.txt
    holds stdout '2 regressed'
    same "$(rows trend runs h.jsonl)" 8
    for build in GITHUB_BASE_REF=topic SYSTEM_PULLREQUEST_TARGETBRANCH=refs/heads/topic \
        'TRAVIS_BRANCH=topic TRAVIS_PULL_REQUEST_BRANCH=x'; do
        run 0 env $build report-compare --history h.jsonl new.txt
    done
    run 1 env GITHUB_BASE_REF=unmeasured report-compare --history h.jsonl new.txt
    run 1 env TRAVIS_BRANCH=topic report-compare --history h.jsonl new.txt
}

test_each_service_s_branch_is_read() {
    echo 'BenchmarkA 1 5 ns/op' >a.txt
    branch() { rm -f h.jsonl; env "$@" report-history -q h.jsonl a.txt --commit c1; jq -r .branch h.jsonl; }
    same "$(branch BUILD_SOURCEBRANCH=refs/heads/fix/main BUILD_SOURCEBRANCHNAME=main)" fix/main
    same "$(branch BUILD_SOURCEBRANCH=refs/pull/7/merge SYSTEM_PULLREQUEST_SOURCEBRANCH=refs/heads/fast)" fast
    same "$(branch TRAVIS_BRANCH=main TRAVIS_PULL_REQUEST_BRANCH=)" main
    same "$(branch TRAVIS_BRANCH=v1 TRAVIS_TAG=v1)" tags/v1
    same "$(branch GITHUB_REF_NAME=v1 GITHUB_REF_TYPE=tag)" tags/v1
    same "$(branch GIT_BRANCH=origin/fast)" fast
    same "$(branch GITHUB_HEAD_REF=main GITHUB_BASE_REF=main)" fork/main
}

test_an_accepted_regression_is_the_new_level_at_once() {
    add main 100 8
    cp h.jsonl before.jsonl
    echo 'BenchmarkA 1 201 ns/op 200 B/op' >new.txt
    add main 200 1
    run 1 report-compare --history h.jsonl new.txt
    run 0 report-history h.jsonl --accept --commit c9
    run 0 report-compare --history h.jsonl new.txt --strict
    echo 'BenchmarkA 1 400 ns/op 200 B/op' >worse.txt
    run 1 report-compare --history h.jsonl worse.txt

    cp before.jsonl h.jsonl
    add topic 200 1
    run 0 report-history h.jsonl --accept --commit c10
    run 0 env GITHUB_HEAD_REF=topic GITHUB_BASE_REF=main report-compare --history h.jsonl new.txt
    run 1 env GITHUB_HEAD_REF=other GITHUB_BASE_REF=main report-compare --history h.jsonl new.txt
    run 1 report-history h.jsonl --accept --commit unmeasured
}

test_an_acceptance_covers_no_later_regression() {
    add main 100 8
    add main 100 1 --accept
    add main 200 2
    echo 'BenchmarkA 1 201 ns/op' >new.txt
    run 1 report-compare --history h.jsonl new.txt --metric ns/op
}

test_a_detached_commit_is_of_the_branch_that_holds_it() {
    repository
    cd origin
    git checkout -q -b topic
    git commit -q --allow-empty -m Unmerged
    for commit in topic main~3; do
        git checkout -q --detach $commit
        report-history -q ../h.jsonl t.csv
    done
    same "$(jq -r .branch ../h.jsonl | xargs)" 'topic main'
    sed -i s/150/151/ t.csv
    report-history -q ../h.jsonl t.csv --commit "$(git rev-parse --short HEAD)"
    same "$(rows trend runs ../h.jsonl --filter parse)" 1
}

test_the_gate_takes_an_exact_number_as_it_last_was() {
    series size_bytes app 1000 1010 1020 1030 1040 1050 1060 1070
    printf 'task,size_bytes\napp,1070\n' >new.csv
    run 0 report-compare --history h.csv new.csv --strict
    printf 'task,size_bytes\nApp,1071\n' >new.csv
    run 1 report-compare --history h.csv new.csv --allow-missing
}

# series HEADING TASK VALUE...: from the commit c1 on. A "-" is a gap.
series() {
    [ -s h.csv ] || echo "commit,task,$1" >h.csv
    for ((at = 3; at <= $#; at++)); do
        [ "${!at}" = - ] || echo "c$((at - 2)),$2,${!at}" >>h.csv
    done
}

test_exact_series_and_huge_steps_keep_their_steps() {
    series size_bytes app 100 100 100 200 200 300 100 100
    same "$(rows changes 'commit after' h.csv)" 'c4 200, c6 300, c7 100'
    rm h.csv
    series time_ms parse 6000 6050 5980 6020 5990 3000 3030 2990 3010 2980 5 5.1 4.9 5 5.05
    same "$(rows changes commit h.csv)" 'c6, c11'
    same "$(rows trend last_change h.csv)" '600× faster at c11'
}

test_what_has_ended_is_no_news_and_a_respelt_name_goes_on() {
    series time_ms kept 5 5 5 5 5 5 6 6 6 6 6 6
    series time_ms gone 5 5 5 5 5 50 50 50 50
    series time_ms nightly 5 - - 5 - - 5 - - 5
    series time_ms $'Cafe\xcc\x81' 5 5 5 5 5 5
    series time_ms $'caf\xc3\xa9' - - - - - - 9 9 9 9 9 9
    same "$(rows trend 'task changes ended' h.csv)" 'café 1 null, kept 1 null, nightly 0 null, gone 1 c9'
    rm h.csv
    series status kept pass pass pass pass
    series status gone pass fail fail
    same "$(rows flaky 'task verdict since' h.csv)" 'gone ended c3'
}

test_a_busy_machine_is_not_blamed_on_a_commit() {
    for run in $(seq 12); do
        jq -n --argjson run "$run" '($run > 6) as $late | {
            context: {num_cpus: 2, load_avg: [if $late then 7 else 0 end]},
            benchmarks: [{name: "waits", real_time: (if $late then 300 else 100 end), cpu_time: 90},
                         {name: "works", real_time: (if $late then 600 else 100 end), cpu_time: (if $late then 180 else 90 end)}]}' |
            report-history -q h.jsonl - --commit "c$run" --date "2026-03-$((10 + run))"
    done
    same "$(rows changes 'task change commit' h.jsonl)" 'works step c7, waits load null'
    echo '{"context": {"num_cpus": 2}, "benchmarks": [{"name": "waits", "real_time": 300, "cpu_time": 90}]}' >idle.json
    run 1 report-compare --history h.jsonl idle.json --allow-missing
}

test_go_s_entries_in_a_data_js_are_samples_and_metrics() {
    jq -n '{lastUpdate: 1, repoUrl: "", entries: {Go: [{commit: {id: "c1"}, date: 1, tool: "go", benches: [
        (10, 30, 20 | {name: "BenchmarkA", value: ., unit: "ns/op\t  48 B/op"},
            {name: "BenchmarkA - ns/op", value: ., unit: "ns/op"}, {name: "BenchmarkA - B/op", value: 48, unit: "B/op"}),
        {name: "BenchmarkB", value: 5, unit: "ns/op"}, {name: "BenchmarkA", value: 900, unit: "ns/op"}]}]}}' >data.json
    same "$(rows trend 'task metric latest' data.json --metric all)" \
        'BenchmarkA ns/op 2e-08, BenchmarkA B/op 48, BenchmarkB ns/op 5e-09, BenchmarkA #2 ns/op 9e-07'
}

test_a_history_of_the_first_version_opens_and_takes_new_lines() {
    echo 'BenchmarkA 1 5 ns/op' >a.txt
    run 0 report-history new.jsonl a.txt --commit c1 --date 2026-03-01
    sed 's|history/1.1|history/1.0|' new.jsonl | tee h.jsonl >old.jsonl
    run 0 report-history h.jsonl a.txt --commit c1 --date 2026-03-01
    cmp h.jsonl old.jsonl
    run 0 report-history h.jsonl a.txt --commit c2 --date 2026-03-02
    same "$(order h.jsonl)" 'c1 c2'
}
