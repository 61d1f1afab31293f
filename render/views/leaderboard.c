/* The leaderboard: a ranked bar for each name, with its value and its grade or interval. */
#include "base/number.h"
#include "plot/axis.h"
#include "plot/columns.h"
#include "plot/frame.h"
#include "plot/swatch.h"

#include <math.h>
#include <string.h>

/* As a share of the room between the margins. */
static const double widest_names = 0.38;

enum {
    COLUMN_VALUE,
    COLUMN_INTERVAL,
    COLUMN_GRADE,
    COLUMN_COUNT
};

typedef struct {
    Canvas *canvas;
    const Ranking *ranking;
    Strings ranks;
    Strings names;
    double names_left;
    Axis axis;
    Column columns[COLUMN_COUNT];
    bool is_split;      /* some bar is broken down */
    bool has_highlight; /* so the other bars stand back */
} Board;

static void add_texts(Board *board, const Entry *entry, int places)
{
    Canvas *canvas = board->canvas;
    const TextContext *voice = &canvas->voice;
    const Ranking *ranking = board->ranking;
    const bool is_ranked = entry->value.present;
    const char *interval =
        entry->low.present ? PHRASE(canvas->wording, "range",
                                    {"low", say_ranked(voice, ranking, places, entry->low.value)},
                                    {"high", say_ranked(voice, ranking, places, entry->high.value)})
                           : NULL;
    LIST_PUSH(canvas->arena, board->ranks,
              is_ranked ? number_count(canvas->arena, entry->rank) : "");
    LIST_PUSH(canvas->arena, board->names, entry->name);
    LIST_PUSH(canvas->arena, board->columns[COLUMN_VALUE].cells,
              is_ranked ? say_ranked(voice, ranking, places, entry->value.value) : NULL);
    LIST_PUSH(canvas->arena, board->columns[COLUMN_INTERVAL].cells, interval);
    LIST_PUSH(canvas->arena, board->columns[COLUMN_GRADE].cells, entry->grade);
    board->is_split |= canvas->options->breakdown && entry->parts;
    board->has_highlight |= frame_is_highlighted(canvas, entry->name);
}

static Extent find_extent(const Ranking *ranking)
{
    Extent extent = {0};
    LIST_EACH (entry, ranking->entries) {
        const Measure values[] = {entry->value, entry->low, entry->high, ranking->maximum};
        for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
            extent_add(&extent, values[i].present ? values[i].value : 0);
        }
    }
    return extent;
}

static void lay_out(Board *board)
{
    Canvas *canvas = board->canvas;
    const Styles *styles = &canvas->styles;
    const double gap = canvas->lengths->gap;
    const char *header = board->ranking->quantity ? "column.value" : "column.score";
    board->columns[COLUMN_VALUE] =
        (Column){PHRASE(canvas->wording, header), .style = styles->value};
    board->columns[COLUMN_INTERVAL] = (Column){PHRASE(canvas->wording, "column.interval"),
                                               .style = styles->detail, .is_optional = true};
    board->columns[COLUMN_GRADE] = (Column){PHRASE(canvas->wording, "column.evidence"),
                                            .style = styles->symbol, .is_badge = true};
    const int places = ranking_places(board->ranking);
    LIST_EACH (entry, board->ranking->entries) {
        add_texts(board, entry, places);
    }

    const Fit fit = canvas_fit(canvas, styles->name, canvas_room(canvas) * widest_names);
    board->names = fit_names(&fit, &board->names);
    board->names_left =
        canvas->left + canvas_widest(canvas, &board->ranks, styles->figure) + gap * 3 / 4;
    const double left =
        ceil(board->names_left + canvas_widest(canvas, &board->names, styles->name) + gap);
    const Extent extent = find_extent(board->ranking);
    board->axis = (Axis){
        .low = extent.low,
        .high = extent.high > extent.low ? extent.high : 1,
        .left = left,
        .right = columns_place(canvas, COLUMNS_OF(board->columns), left),
    };
}

/* In "owner/name", the owner stands back. Other fonts' scripts may run leftwards, so stay whole. */
static void draw_name(const Canvas *canvas, const char *name, Point at)
{
    const char *slash = strchr(name, '/');
    const Line *whole = typeset(canvas->typesetter, name, canvas->styles.name.font);
    if (slash && slash == strrchr(name, '/') && slash[1] && !strchr(name, ' ') &&
        whole->coverage == COVERAGE_BUNDLED) {
        const char *owner = arena_strndup(canvas->arena, name, (size_t)(slash + 1 - name));
        at.x += canvas_text(canvas, owner, style_in(canvas->styles.label, canvas->colours->muted),
                            ALIGN_LEFT, at);
        name = slash + 1;
    }
    canvas_text(canvas, name, canvas->styles.name, ALIGN_LEFT, at);
}

static const char *say_part(const Canvas *canvas, const Category *category, Measure part)
{
    return PHRASE(canvas->wording, "leaderboard.part", {"name", category->name},
                  {"score", number_short_score(canvas->arena, part.value)},
                  {"weight", number_short_score(canvas->arena, category->weight)});
}

static void open_mark(const Board *board, size_t row)
{
    const Canvas *canvas = board->canvas;
    Arena *arena = canvas->arena;
    const Entry *entry = &board->ranking->entries.items[row];
    const Status status = entry->value.present ? STATUS_MEASURED : STATUS_NOT_RUN;
    const char *value = board->columns[COLUMN_VALUE].cells.items[row];
    Strings facts = {0};
    LIST_PUSH(arena, facts, value ? value : say_status(&canvas->voice, status));
    LIST_PUSH(arena, facts, board->columns[COLUMN_INTERVAL].cells.items[row]);
    if (value) {
        LIST_PUSH(arena, facts,
                  PHRASE(canvas->wording, "leaderboard.rank", {"rank", board->ranks.items[row]}));
    }
    if (entry->grade) {
        LIST_PUSH(arena, facts,
                  PHRASE(canvas->wording, "leaderboard.grade", {"grade", entry->grade}));
    }
    if (!text_is_empty(entry->version)) {
        LIST_PUSH(arena, facts,
                  PHRASE(canvas->wording, "leaderboard.version", {"version", entry->version}));
    }
    Strings lines = {0};
    LIST_PUSH(arena, lines,
              arena_printf(arena, "%s: %s", entry->name, strings_join(arena, &facts, ", ")));
    for (size_t i = 0; entry->parts && i < board->ranking->categories.count; i++) {
        if (entry->parts[i].present) {
            LIST_PUSH(arena, lines,
                      say_part(canvas, &board->ranking->categories.items[i], entry->parts[i]));
        }
    }
    canvas_mark(canvas, entry->name, NULL, status, entry->value, &lines);
}

static void draw_parts(const Board *board, const Entry *entry, Rect slot)
{
    const Canvas *canvas = board->canvas;
    double total = 0;
    for (size_t i = 0; i < board->ranking->categories.count; i++) {
        const Measure part = entry->parts[i];
        if (part.present) {
            const double left = axis_position(&board->axis, total);
            total += part.value;
            const double length = axis_position(&board->axis, total) - left;
            const double seam = total < entry->value.value ? canvas->lengths->hairline : 0;
            swatch_plain(canvas, (Rect){left, slot.y, fmax(length - seam, length / 2), slot.height},
                         palette_pick(&canvas->colours->series, i),
                         number_short_score(canvas->arena, part.value));
        }
    }
}

static void draw_bar(const Board *board, const Entry *entry, Rect slot, bool stands_back)
{
    const Canvas *canvas = board->canvas;
    const Colours *colours = canvas->colours;
    if (!entry->value.present) {
        swatch_vacant_bar(canvas, slot, say_status(&canvas->voice, STATUS_NOT_RUN));
        return;
    }
    if (board->ranking->maximum.present) {
        canvas_fill(canvas, slot, colours->track);
    }
    if (board->is_split && entry->parts && entry->value.value > 0) {
        draw_parts(board, entry, slot);
    } else {
        axis_draw_bar(canvas, &board->axis, slot, entry->value.value,
                      stands_back || board->is_split ? colours->bar_muted : colours->bar);
    }
    if (entry->low.present) {
        axis_draw_range(canvas, &board->axis, rect_centre(slot).y, entry->low.value,
                        entry->high.value, colours->text);
    }
}

static void draw_row(Board *board, size_t row)
{
    Canvas *canvas = board->canvas;
    const Lengths *lengths = canvas->lengths;
    const Entry *entry = &board->ranking->entries.items[row];
    const Rect band = canvas_band(canvas, BAND_ROW, lengths->row_height);
    const double middle = rect_centre(band).y;
    const bool is_highlighted = frame_is_highlighted(canvas, entry->name);
    if (is_highlighted) {
        frame_highlight(canvas, band);
    }
    if (board->axis.low < 0 && entry->value.present) {
        canvas_rule_down(canvas, axis_position(&board->axis, 0), band.y, band.y + band.height,
                         canvas->colours->outline);
    }

    open_mark(board, row);
    canvas_text(canvas, board->ranks.items[row], canvas->styles.figure, ALIGN_RIGHT,
                (Point){board->names_left - lengths->gap * 3 / 4, middle});
    draw_name(canvas, board->names.items[row], (Point){board->names_left, middle});
    const Rect slot = {board->axis.left, round(middle - lengths->bar_height / 2),
                       board->axis.right - board->axis.left, lengths->bar_height};
    draw_bar(board, entry, slot, board->has_highlight && !is_highlighted);
    columns_draw_row(canvas, COLUMNS_OF(board->columns), row, middle);
    scene_end(canvas->scene);
}

static Legend make_legend(const Board *board)
{
    const Canvas *canvas = board->canvas;
    const Ranking *ranking = board->ranking;
    Legend legend = {0};
    for (size_t i = 0; board->is_split && i < ranking->categories.count; i++) {
        const Category *category = &ranking->categories.items[i];
        const char *label = PHRASE(canvas->wording, "legend.category", {"name", category->name},
                                   {"weight", number_short_score(canvas->arena, category->weight)});
        LIST_PUSH(canvas->arena, legend,
                  (Key){KEY_COLOUR, label, .colour = palette_pick(&canvas->colours->series, i)});
    }
    LIST_EACH (entry, ranking->entries) {
        if (board->is_split && !entry->parts && entry->value.present) {
            LIST_PUSH(canvas->arena, legend,
                      (Key){KEY_COLOUR, PHRASE(canvas->wording, "legend.unsplit"),
                            .colour = canvas->colours->bar_muted});
            break;
        }
    }
    return legend;
}

bool draw_leaderboard(Canvas *canvas, const Dataset *dataset)
{
    if (dataset_count(dataset, PART_RANKING) > 1) {
        diagnostics_report(canvas->diagnostics, NULL, RULE_USAGE,
                           "a leaderboard shows one ranking, but the inputs hold %zu; name one",
                           dataset_count(dataset, PART_RANKING));
        return false;
    }
    Board board = {canvas, .ranking = ranking_arrange(canvas->arena, dataset_ranking(dataset),
                                                      &canvas->options->selection)};
    lay_out(&board);
    if (canvas->options->breakdown && !board.is_split) {
        diagnostics_report(canvas->diagnostics, NULL, RULE_OPTION_UNUSED,
                           "--breakdown changes nothing: no project here has category scores");
    }

    const Caption caption = caption_ranking(&canvas->voice, board.ranking);
    frame_open(canvas, &caption);
    columns_draw_headers(canvas, COLUMNS_OF(board.columns));
    for (size_t row = 0; row < board.ranking->entries.count; row++) {
        draw_row(&board, row);
    }
    if (board.ranking->entries.count == 0) {
        frame_nothing(canvas);
    }
    const Legend legend = make_legend(&board);
    frame_close(canvas, &caption, &legend);
    return true;
}
