/* What Go's benchmarks measure, for the formats that pass their lines on. */
#ifndef FORMATS_BENCHMARKS_GO_BENCH_H
#define FORMATS_BENCHMARKS_GO_BENCH_H

#include "formats/read_context.h"

/* `unit` is as Go prints it: "ns/op". */
Metric *go_bench_add_sample(const ReadContext *reading, Result *result, const char *unit,
                            double value);

#endif
