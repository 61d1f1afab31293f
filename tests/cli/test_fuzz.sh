# The inputs that the fuzzers start from, among them every one that has shown a fault.

test_kept_inputs_break_no_promise() {
    for folder in "$ROOT"/tests/fuzz/inputs/*; do
        target=${folder##*/}
        unset FUZZ_VARIANT
        [[ $target != *.* ]] || export FUZZ_VARIANT=${target#*.}
        run 0 "$BUILD/replayers/${target%%.*}" "$folder"/*
    done
}
