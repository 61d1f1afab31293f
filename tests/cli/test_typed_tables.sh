# Tables as people type them, through the tools. All of these are invented.

test_units_are_shown_as_people_write_them() {
    printf 'model,latency,memory,cost\na,12 ms,3 MiB,$1.20\nb,1.5 s,512 KiB,$3.50\n' >t.csv
    run 0 render-table t.csv
    holds stdout '| a | 12.0 ms | 3.00 MiB | $1.20 |'
    run 0 render-table t.csv --value cost --format markdown
    holds stdout '$3.50'
}

test_an_arrow_says_which_way_is_better() {
    printf 'model,FID ↓\na,2\nb,1\n' >t.csv
    run 0 render-table t.csv
    holds stdout '| 1 | b |'
}

test_a_slowdown_across_units_fails_the_gate() {
    printf 'model,latency,runs\na,900 ms,5\n' >old.csv
    printf 'model,latency,runs\na,1.5 s,5\n' >new.csv
    run 1 report-compare old.csv new.csv
    holds stderr '[regressed]'
}

test_a_page_in_a_folder_is_no_report() {
    mkdir old new
    printf 'model,score\na,1\n' >old/t.csv
    printf 'model,score\na,2\n' >new/t.csv
    printf '| model | score |\n|--|--|\n| z | 9 |\n' >new/README.md
    printf 'Notes, 1\nand more, 2\n' >new/notes.md
    run 0 report-compare old new --strict
    run 0 render-table new --strict
    lacks stdout '| z'
    cp new/README.md new/more.md
    run 1 report-compare old new --strict
    holds stderr 'not gated: more.md'
}

test_nothing_local_survives_in_or_round_a_table() {
    printf 'From /home/jodoe/a\n\n|m|x|\n|-|-|\n|"q" /home/jodoe/b|[2](/home/jodoe/c)|\n' >t.md
    printf 'm\tx\n"q" /home/jodoe/b\t2\n' >t.tsv
    for file in t.md t.tsv; do
        report-sanitize "$file" >"clean-$file"
        lacks "clean-$file" jodoe
        run 0 render-table "clean-$file" --format csv
        holds stdout ',2'
    done
}

test_a_bundle_keeps_its_columns() {
    printf 'q,who,good\nx,a,1\ny,a,0\n' >t.csv
    run 0 report-publish t.csv --name who --task q --status good -o out
    same "$(jq -c '.reading | [.task, .status]' out/manifest.json)" '["q","good"]'
    run 0 report-verify out
}
