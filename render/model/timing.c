#include "model/timing.h"

bool timing_is_within_bound(const Timing *timing)
{
    LIST_EACH (series, timing->series) {
        LIST_EACH (workload, series->workloads) {
            if (timing->bound.present && workload->ratio.present &&
                workload->ratio.value > timing->bound.value) {
                return false;
            }
        }
    }
    return true;
}
