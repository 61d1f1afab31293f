# report-validate --schema. The engine itself is tested in tests/unit.

test_any_value_is_a_document() {
    echo '{"type": ["number", "null"]}' >schema.json
    same "$(echo 12 | report-validate --schema schema.json - | cut -d: -f2)" ' valid document'
    echo null >a.json
    run 0 report-validate --schema - a.json <schema.json
    run 1 report-validate --schema schema.json "$DATA/native/run.json"
}

test_only_the_given_schema_applies() {
    run 0 report-validate --schema "$ROOT/schema/run.schema.json" \
        "$DATA/rules/summary-score/input.json"
}

test_draft_is_for_a_schema_that_names_none() {
    echo '{"prefixItems": [false]}' >schema.json
    echo '[1]' >a.json
    run 1 report-validate --schema schema.json a.json
    run 0 report-validate --schema schema.json --draft 7 a.json
    jq '."$schema" = "https://json-schema.org/draft/2020-12/schema"' schema.json >named.json
    run 1 report-validate --schema named.json --draft 7 a.json
}

test_format_is_asserted_on_request() {
    echo '"2025-02-30"' >a.json
    for format in date date-time uri; do
        echo "{\"format\": \"$format\"}" >schema.json
        run 0 report-validate --schema schema.json a.json
        run 1 report-validate --schema schema.json --assert-format a.json
    done
}

test_resolve_maps_a_prefix_to_a_folder() {
    mkdir specs
    echo '{"type": "integer"}' >specs/count.json
    echo '{"$ref": "https://example.com/v1/count.json"}' >schema.json
    echo 3 >a.json
    run 1 report-validate --schema schema.json a.json
    holds stderr --resolve
    run 0 report-validate --schema schema.json --resolve https://example.com/v1/=specs a.json
}

test_options_that_would_do_nothing_are_refused() {
    echo true >a.json
    for options in '--draft 7' '--resolve x=.' '--schema a.json --tasks a.json' \
        '--schema a.json --resolve x' '--schema a.json --resolve x=absent' '--schema - -'; do
        # shellcheck disable=SC2086
        run 2 report-validate $options a.json
        holds stderr '[usage]'
    done
    run 2 report-validate --schema absent.json a.json
}

test_python_agrees_on_the_fixtures() {
    /usr/bin/python3 "$ROOT/tests/cli/second_opinion.py" "$DATA"/native/* "$DATA"/rules/*/*.json \
        "$ROOT"/templates/themes/*.json
}

test_python_agrees_on_wrecked_reports() {
    /usr/bin/python3 "$ROOT/tests/cli/mutate.py" wreckage "$DATA"/native/{run,perf-gate}.json
    /usr/bin/python3 "$ROOT/tests/cli/second_opinion.py" ./*.json
}
