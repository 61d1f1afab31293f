#include "model/status.h"

#include "base/text.h"

static const char *const ids[STATUS_COUNT] = {
    [STATUS_NOT_RUN] = "not_run",
    [STATUS_BLOCKED] = "environment_blocked",
    [STATUS_NOT_APPLICABLE] = "not_applicable",
    [STATUS_PASS] = "pass",
    [STATUS_PARTIAL] = "partial",
    [STATUS_FAIL] = "fail",
    [STATUS_TIMEOUT] = "timeout",
    [STATUS_ERROR] = "error",
    [STATUS_UNSUPPORTED] = "unsupported",
    [STATUS_MEASURED] = "measured",
};

const char *status_id(Status status)
{
    return ids[status];
}

bool status_parse(const char *id, Status *status)
{
    for (Status candidate = STATUS_NOT_RUN; candidate < STATUS_COUNT; candidate++) {
        if (text_equal(id, ids[candidate])) {
            *status = candidate;
            return true;
        }
    }
    return false;
}

bool status_is_failure(Status status)
{
    return status_is_attempted(status) && status != STATUS_PASS && status != STATUS_MEASURED;
}

Status status_in_reading_order(int position)
{
    return (Status)((STATUS_PASS + position) % STATUS_COUNT);
}
