# --noise, intervals, and the samples and deviations that they rest on. All data is invented.

# suite FILE VALUES...: a Go log with a benchmark for each list of samples, in ns/op or in $UNIT.
suite() {
    local file=$1 number=0
    shift
    mkdir -p "$(dirname "$file")"
    for values in "$@"; do
        printf "BenchmarkB$((number += 1)) 100 %s ${UNIT-ns/op}\n" $values
    done >"$file"
}

# rows FILTER: of each row in ./stdout.
rows() {
    jq -r "[.comparisons[].rows[] | $1] | join(\" \")" stdout
}

restless_suite() {
    suite old.txt 100 100 100 100 100 100 100 100
    suite new.txt 112 91 104 97 108 94 101 "${1-99}"
}

test_auto_passes_scatter_and_the_default_says_so() {
    restless_suite
    run 1 report-compare old.txt new.txt
    holds stderr '--noise auto would pass this regression'
    run 0 report-compare old.txt new.txt --noise auto
    same "$(cat stderr)" ''
    holds stdout 'not significant'
    restless_suite 200
    run 1 report-compare old.txt new.txt
    holds stderr '--noise auto would pass 1 of the 2 regressions'
    run 1 report-compare old.txt new.txt --noise auto
    same "$(grep -o '"[A-Za-z0-9]*" regressed' stderr)" '"BenchmarkB8" regressed'
    run 2 report-compare old.txt new.txt --noise none
}

test_a_large_slowdown_among_few_fails_whatever_the_others_do() {
    suite old.txt 100 100 100
    for others in '101 98' '1000 1000' '300 30' '10 100'; do
        suite new.txt 1000 $others
        run 1 report-compare old.txt new.txt --noise auto
        holds stderr '"BenchmarkB1" regressed'
    done
    run 1 report-compare old.txt new.txt
    lacks stderr likely-noise
}

test_a_slowdown_of_everything_fails_though_nothing_stands_out() {
    suite old.txt 100 100 100 100 100 100 100 100 100 100 100 100
    suite new.txt 95 101 106 110 114 118 122 125 129 133 137 140
    run 1 report-compare old.txt new.txt --noise auto
    holds stdout '8 regressed'
    holds stdout 'The median of the ratios has itself changed'
}

test_several_runs_show_what_one_cannot() {
    local run=0
    for time in 100 125 92 118 130 104; do
        suite "$((run / 3))/$run.txt" "$time $time $time $time"{,,,}
        run=$((run + 1))
    done
    run 1 report-compare 0/0.txt 1/3.txt --noise auto
    run 0 report-compare 0 1 --noise auto
}

test_what_repeats_exactly_is_given_no_allowance() {
    for unit in B/op allocs/op items; do
        UNIT=$unit suite old.txt 100 200 300
        UNIT=$unit suite new.txt 101 230 240
        run 1 report-compare old.txt new.txt --noise auto --threshold 0 --lower-is-better --format json
        same "$(rows .change)" 'regressed regressed improved'
    done
    suite old.txt 0 0 100
    suite new.txt 0 50 0
    run 1 report-compare old.txt new.txt --noise auto --format json
    same "$(rows .change)" 'unchanged regressed improved'
}

test_a_rate_is_noisy_and_regresses_when_it_falls() {
    UNIT=MB/s suite old.txt 100 100 100
    UNIT=MB/s suite new.txt 88 50 200
    run 1 report-compare old.txt new.txt --noise auto --format json
    same "$(rows .change)" 'unchanged regressed improved'
}

test_every_output_has_the_interval() {
    suite old.txt '102 98 101' 100
    suite new.txt '118 111 125 109' 100
    run 1 report-compare old.txt new.txt --format json
    same "$(rows '"\(.low) \(.high)"')" '1.04846 1.26606 null null'
    run 1 report-compare old.txt new.txt --format markdown
    holds stdout '| 1.05× to 1.27× |'
    run 0 render-table old.txt new.txt --kind compare --format csv
    holds stdout ',1.04846,1.26606,'
    run 0 render-compare old.txt new.txt
    same "$(marks compare.svg low high)" $'1.04846 1.26606\n- -'

    run 0 report-compare old.txt new.txt --noise auto --threshold 20 --format json
    cp stdout auto.json
    local intervals=$(rows '"\(.low) \(.high)"')
    run 0 report-validate --schema "$ROOT/schema/comparison.schema.json" auto.json
    run 0 render-compare old.txt new.txt --noise auto
    same "$(marks compare.svg low high | paste -sd ' ')" "$intervals"
    says compare.svg 'allow for a scatter of 4% between runs'
}

test_the_config_and_the_action_take_the_option() {
    restless_suite
    echo '<!-- proofsheet:t --><!-- /proofsheet -->' | sed 's/></>\n</' >README.md
    echo '{"documents": ["README.md"], "figures": [
        {"name": "t", "table": "compare", "inputs": ["old.txt", "new.txt"], "noise": "auto"}]}' >proofsheet.json
    run 0 render-readme
    holds README.md '0 regressed'
    run 1 env OLD=old.txt NEW=new.txt NOISE= "$ROOT/scripts/action"
    run 0 env OLD=old.txt NEW=new.txt NOISE=auto "$ROOT/scripts/action"
}

test_the_option_is_unused_without_numbers_of_our_own() {
    run 0 report-compare "$DATA/native/perf-gate.json" --noise auto
    holds stderr '[option-unused]'
    run 0 report-compare "$EXAMPLE"/results/published/ab-* --noise auto
    holds stderr '[option-unused]'
}

# pytest FILE STATS
pytest() {
    echo "{\"machine_info\": {}, \"benchmarks\": [{\"name\": \"t\", \"stats\": {$2}}]}" >"$1"
}

test_pytest_benchmark_gives_its_samples_if_it_has_them_all() {
    pytest old.json '"median": 2, "rounds": 5, "data": [1, 1, 2, 4, 4]'
    pytest new.json '"median": 3, "rounds": 5, "data": [1, 1, 3, 4, 4]'
    run 0 report-compare old.json new.json
    holds stdout 'not significant'
    pytest cut.json '"median": 3, "rounds": 500, "data": [1, 1, 1, "and so on"]'
    run 1 report-compare old.json cut.json --format json
    same "$(rows '.new | "\(.value) \(.runs)"')" '3 500'
    pytest wrong.json '"median": 3, "rounds": 3, "data": [1, 1, 1]'
    run 1 report-validate wrong.json
    holds stderr '[perf-median]'
}

# gbench FILE MEDIAN DEVIATION COUNT
gbench() {
    local row='{"name": "b_%s", "run_name": "b", "aggregate_name": "%s", "real_time": %s, '$4'}'
    printf "{\"context\": {}, \"benchmarks\": [$row, $row]}" median median "$2" stddev stddev "$3" >"$1"
}

test_a_stated_deviation_stands_in_for_samples() {
    for rule in samples auto; do
        for count in '"repetitions": 9' '"iterations": 9'; do
            gbench old.json 100 30 "$count"
            gbench new.json 125 30 "$count"
            run 0 report-compare old.json new.json --noise $rule
            gbench old.json 100 2 "$count"
            gbench new.json 125 2 "$count"
            run 1 report-compare old.json new.json --noise $rule
        done
        pytest old.json '"median": 1, "stddev": 0.3, "rounds": 9'
        pytest new.json '"median": 1.25, "stddev": 0.3, "rounds": 9'
        run 0 report-compare old.json new.json --noise $rule
    done
    run 0 report-compare old.json new.json
    holds stdout 'Welch’s t'
    pytest old.json '"median": 1, "stddev": 9, "iqr": 0.02, "rounds": 90'
    pytest new.json '"median": 1.25, "stddev": 9, "iqr": 0.02, "rounds": 90'
    run 1 report-compare old.json new.json
    gbench vast.json 100 2 '"repetitions": 1000000000000000'
    run 0 report-compare vast.json vast.json
}

test_hyperfine_from_before_it_had_a_median() {
    echo '{"results": [{"command": "a", "mean": 4, "times": [1, 2, 9]},
        {"command": "b", "mean": 5, "stddev": 1, "min": 4, "max": 7}]}' >old.json
    run 0 render-perf old.json
    same "$(values perf.svg value)" '2 5'
    echo '{"results": [{"command": "a"}]}' >bare.json
    run 1 report-validate --from hyperfine bare.json
    holds stderr median
}

test_hyperfine_s_memory_is_doubted_only_where_it_is_used() {
    cp "$DATA/rules/running-maximum/input.json" two.json
    jq '.results |= .[:1]' two.json >one.json
    run 0 render-table two.json --metric all
    holds stderr '[running-maximum]'
    run 0 render-table two.json --strict
    run 0 render-table one.json --metric all --strict
}
