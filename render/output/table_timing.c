/* Timings as a table: a row for each workload and series. */
#include "output/table_builder.h"

static void add_columns(TableBuilder *draft, const Timetable *timetable)
{
    static const ColumnPlan times[] = {
        {"workload", CONTENT_NAME, false}, {"series", CONTENT_NAME, true},
        {"median", CONTENT_RESULT, false}, {"range", CONTENT_RANGE, true},
        {"runs", CONTENT_NUMBER, false},
    };
    static const ColumnPlan remarks[] = {
        {"metric", CONTENT_NAME, true},
        {"remark", CONTENT_NAME, true},
    };
    DRAFT_COLUMNS(draft, times);
    draft_column(draft, "ratio", say_ratio_heading(draft->voice, timetable), CONTENT_NUMBER)
        ->is_optional = true;
    DRAFT_COLUMNS(draft, remarks);
}

static void add_time(TableBuilder *draft, const Quantity *quantity, const TimeCell *cell)
{
    const Summary *time = &cell->time;
    const Status status = time_cell_status(cell);
    const char *range = say_range(draft->voice, quantity, time);
    draft_cell(draft, (TableCell){say_timed(draft->voice, quantity, status, time->median),
                                  .status = status, .value = time->median});
    draft_cell(draft, range ? (TableCell){range, .value = measured(time->low),
                                          .high = measured(time->high)}
                            : (TableCell){0});
    draft_count(draft, cell->runs);
    draft_ratio(draft, cell->pooled.ratio);
    draft_name(draft, say_metric(draft->voice, cell));
    draft_name(draft, cell->pooled.message);
}

bool fill_perf(TableBuilder *draft, const Dataset *dataset)
{
    const Timings timings = dataset_timings(draft->arena, dataset);
    const Selection *selection = &draft->options->selection;
    const Timetable *timetable = timetable_build(draft->arena, &timings, selection);
    if (!timetable_check_baseline(draft->arena, timetable, draft->diagnostics)) {
        return false;
    }
    draft->table->caption = caption_timetable(draft->voice, timetable);
    draft->table->unit = timetable->quantity.unit ? timetable->quantity.unit : "s";
    add_columns(draft, timetable);
    const size_t series = timetable->columns.count;
    LIST_EACH (row, timetable->rows) {
        for (size_t i = 0; i < series; i++) {
            draft_row(draft);
            draft_cell(draft, (TableCell){row->label, .id = row->id});
            draft_name(draft, series > 1 ? timetable->columns.items[i].label : NULL);
            add_time(draft, &timetable->quantity, &row->cells[i]);
        }
    }
    return true;
}
