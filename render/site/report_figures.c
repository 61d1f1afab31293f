/* The chapters that hold a site's figures: each chart with its table, under its heading. */
#include "base/file_name.h"
#include "site/figure_tables.h"
#include "site/report_document.h"

enum {
    MOST_SOURCES_NAMED = 6
};

typedef struct {
    const TextContext *context;
    const DrawnFigures *figures;
    ReportDocument *report;
    bool is_under_heading; /* of the site's own; until then, each figure is a chapter */
    size_t charts;
} ChapterWriter;

static Chapter *current(const ChapterWriter *writer)
{
    ReportDocument *report = writer->report;
    return report->chapters.count > 0 ? &report->chapters.items[report->chapters.count - 1]
                                      : &report->summary;
}

static void add_block(const ChapterWriter *writer, Block block)
{
    LIST_PUSH(writer->context->arena, current(writer)->blocks, block);
}

static void add_text(const ChapterWriter *writer, BlockKind kind, const char *text)
{
    chapter_add_text(writer->context, current(writer), kind, text);
}

static void open_chapter(const ChapterWriter *writer, const char *id, const char *title)
{
    LIST_PUSH(writer->context->arena, writer->report->chapters, (Chapter){id, .title = title});
}

static void add_title(const ChapterWriter *writer, const char *id, const char *title)
{
    if (!writer->is_under_heading) {
        open_chapter(writer, id, title);
    } else if (!text_equal(title, current(writer)->title)) {
        add_text(writer, BLOCK_HEADING, title);
    }
}

static void add_table(const ChapterWriter *writer, Block block)
{
    block.kind = BLOCK_TABLE;
    if (block.table && block.table->rows.count > 0) {
        add_block(writer, block);
    }
}

static const char *format_sources(const TextContext *context, const Dataset *dataset)
{
    Strings names = {0};
    LIST_EACH (report, dataset->reports) {
        LIST_PUSH(context->arena, names, (*report)->source->name);
    }
    strings_sort(&names);
    return format_list(context, &names, MOST_SOURCES_NAMED, ", ");
}

static const Source *source_of(const DrawnFigure *figure)
{
    return figure->asked->plan.dataset.reports.items[0]->source;
}

static RunKind kind_of(const DrawnFigure *figure)
{
    return figure->asked->plan.dataset.reports.items[0]->runs.items[0]->kind;
}

/* The results follow the matrix that they fill. Of tests, they follow the first chart. */
static bool is_followed_by_results(const DrawnFigures *figures, const DrawnFigure *figure)
{
    const View *preferred = kind_of(figure) == RUN_TESTS ? &live_view : &matrix_view;
    if (!figure_is_of_results(figure->asked) || figure->asked->plan.chart == preferred) {
        return figure_is_of_results(figure->asked);
    }
    LIST_EACH (other, *figures) {
        const SiteFigure *asked = other->asked;
        if (asked->plan.chart == preferred && asked->has_chart && asked->has_table &&
            source_of(other) == source_of(figure)) {
            return false;
        }
    }
    return true;
}

static size_t count_benchmarks_with_results(const DrawnFigures *figures)
{
    size_t count = 0;
    LIST_EACH (figure, *figures) {
        count += figure_is_of_results(figure->asked) &&
                 source_of(figure) != source_of(figure == figures->items ? figure : figure - 1);
    }
    return count + figure_is_of_results(figures->items[0].asked);
}

static void add_results(const ChapterWriter *writer, const TextContext *context,
                        const DrawnFigure *figure)
{
    Tally total = {0};
    const Table *table = figure_results(context, figure, &total);
    if (table->rows.count == 0) {
        return;
    }
    const bool has_notable = table->rows.items[0].is_notable;
    const bool is_alone = count_benchmarks_with_results(writer->figures) == 1;
    const char *id =
        is_alone ? "results" : arena_printf(context->arena, "%s-results", figure->asked->plan.name);
    const char *title =
        PHRASE(context->wording, phrase_for(context, "chapter.results", kind_of(figure)));
    const char *counts = format_counts(context, &total);
    if (is_alone) {
        add_title(writer, id, title);
    } else {
        add_text(writer, BLOCK_HEADING, title);
    }
    add_text(writer, BLOCK_MUTED,
             has_notable ? PHRASE(context->wording, "rows.order", {"counts", counts}) : counts);
    add_table(writer, (Block){.table = table, .id = id, .printing = PRINT_NOTABLE});
}

static void add_chart(ChapterWriter *writer, const DrawnFigure *figure)
{
    const SiteFigure *asked = figure->asked;
    const TextContext context = {writer->context->arena, .wording = asked->look.wording};
    const char *caption = PHRASE(context.wording, "charts.caption",
                                 {"number", number_count(context.arena, ++writer->charts)},
                                 {"files", format_sources(&context, &asked->plan.dataset)});
    add_block(writer, (Block){BLOCK_FIGURE, caption, .figure = figure});
    if (!asked->has_table) {
        return;
    }
    const Table *table = figure_table(&context, figure);
    add_table(writer, (Block){.table = table,
                              .id = asked->plan.name,
                              .printing = asked->plan.chart == &compare_view  ? PRINT_NOTABLE
                                          : asked->plan.chart == &matrix_view ? PRINT_NONE
                                                                              : PRINT_START});
    /* The one column that the chart's own notes do not explain. */
    const char *of_tests = PHRASE(context.wording, "note.p_next");
    if (table && strings_contain(&table->caption.notes, of_tests)) {
        add_text(writer, BLOCK_MUTED, of_tests);
    }
    if (is_followed_by_results(writer->figures, figure)) {
        add_results(writer, &context, figure);
    }
}

static void add_chosen_table(const ChapterWriter *writer, const DrawnFigure *figure)
{
    Arena *arena = writer->context->arena;
    const Caption *caption = &figure->table->caption;
    add_text(writer, BLOCK_MUTED, strings_join(arena, &caption->subtitle, CAPTION_SEPARATOR));
    add_table(writer, (Block){.table = figure->table, .id = figure->asked->plan.name});
    add_text(writer, BLOCK_NOTICE, strings_join(arena, &caption->notices, " "));
    add_text(writer, BLOCK_MUTED, strings_join(arena, &caption->notes, " "));
}

void report_add_figures(const TextContext *context, const Findings *findings,
                        ReportDocument *report)
{
    ChapterWriter writer = {context, findings->figures, .report = report};
    const DrawnFigure *figure = findings->figures->items;
    LIST_EACH (entry, findings->site->entries) {
        if (entry->kind == SITE_HEADING) {
            open_chapter(&writer, file_name_slug(context->arena, entry->text), entry->text);
            writer.is_under_heading = true;
        } else if (entry->kind == SITE_TEXT) {
            add_text(&writer, BLOCK_MARKDOWN, entry->text);
        } else {
            add_title(&writer, figure->asked->plan.name, figure->title);
            if (figure->table) {
                add_chosen_table(&writer, figure);
            } else {
                add_chart(&writer, figure);
            }
            figure++;
        }
    }
}
