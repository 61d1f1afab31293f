#include "formats/vote_rows.h"

#include "base/number.h"
#include "formats/csv_columns.h"
#include "formats/stated_value.h"
#include "formats/vote_columns.h"
#include "formats/vote_results.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_QUOTE = 60,
    MOST_IN_A_ROW = 1000 * 1000 * 1000,
    SHORTEST_HASH = 16,
};

/* Why a row is not counted. */
typedef enum {
    GAP_NO_CHOICE,
    GAP_NO_COUNT,
    GAP_SAME_SUBJECT,
    GAP_COUNT,
} VoteGap;

/* A row that was parsed knows its place. One from the cursor is gone, and leaves an offset. */
typedef struct {
    const CsvRow *parsed;
    size_t column;
    size_t offset;
} VotePlace;

typedef struct {
    size_t rows;
    VotePlace first;
} UncountedRows;

/* What a text in the column of choices means. */
typedef struct {
    VoteChoice choice;
    bool is_missing;
} ChoiceWord;

typedef struct {
    const ReadContext *reading;
    const Csv *csv;
    const CsvRow *header;
    const CsvRow *parsed; /* the row at hand, unless that is from the cursor */
    VoteColumns columns;
    Names subjects;
    LIST(PairVotes *) pairs; /* for each subject, one with each that is numbered below it */
    LIST(Approval) approvals;
    GHashTable *words; /* of ChoiceWord */
    UncountedRows uncounted[GAP_COUNT];
    Names *others; /* for each column that has no part in a vote, its texts */
    bool has_news; /* the row at hand has a text that no earlier one had */
} VoteCounter;

static const TextCell *cell_at(const TextRow *row, size_t column)
{
    static const TextCell empty = {.text = ""};
    return column < row->cells.count ? &row->cells.items[column] : &empty;
}

static VotePlace place_of(const VoteCounter *counter, const TextRow *row, size_t column)
{
    return (VotePlace){counter->parsed, column,
                       cell_at(row, MIN(column, row->cells.count - 1))->start};
}

static void report_at(const VoteCounter *counter, VotePlace place, Rule rule, const char *message)
{
    const ReadContext *reading = counter->reading;
    if (place.parsed) {
        csv_table_report(&(CsvTable){reading, .csv = counter->csv}, place.parsed,
                         &(CsvColumn){.index = place.column}, rule, "%s", message);
    } else {
        source_report(reading->source, place.offset, reading->diagnostics, rule, "%s", message);
    }
}

static const char *quote(const VoteCounter *counter, const TextRow *row, size_t column)
{
    return text_excerpt(counter->reading->arena, cell_at(row, column)->text, LONGEST_QUOTE);
}

G_GNUC_PRINTF(4, 5)
static bool refuse(const VoteCounter *counter, const TextRow *row, size_t column,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_at(counter, place_of(counter, row, column), RULE_VOTE_INVALID,
              arena_vprintf(counter->reading->arena, format, arguments));
    va_end(arguments);
    return false;
}

static bool leave_out(VoteCounter *counter, const TextRow *row, size_t column, VoteGap gap)
{
    UncountedRows *uncounted = &counter->uncounted[gap];
    if (uncounted->rows++ == 0) {
        uncounted->first = place_of(counter, row, column);
    }
    return true;
}

static CsvCell classify(const VoteCounter *counter, const TextCell *text)
{
    CsvCell cell = csv_cell_read(counter->reading->arena, text);
    const bool is_missing = strings_contain(&counter->reading->options->missing, text->text);
    cell.kind = is_missing ? CELL_MISSING : cell.kind;
    return cell;
}

static bool read_subject(VoteCounter *counter, const TextRow *row, size_t column, size_t *number)
{
    Arena *arena = counter->reading->arena;
    const char *name = cell_at(row, column)->text;
    if (names_find(&counter->subjects, name, number)) {
        return true;
    }
    if (!*name) {
        return refuse(counter, row, column, "this vote has no \"%s\"",
                      row_cell(counter->header, column)->text);
    }
    *number = names_add(&counter->subjects, arena_strdup(arena, name));
    counter->has_news = true;
    if (counter->columns.kind == VOTES_SINGLE) {
        LIST_PUSH(arena, counter->approvals, (Approval){0});
        return true;
    }
    LIST_PUSH(arena, counter->pairs, ARENA_ARRAY(arena, PairVotes, *number));
    return *number < VOTES_MOST_SUBJECTS ||
           refuse(counter, row, column, "there are more than the %s subjects that can be rated",
                  number_count(arena, VOTES_MOST_SUBJECTS));
}

static const ChoiceWord *read_word(VoteCounter *counter, const TextRow *row)
{
    const TextCell *cell = cell_at(row, counter->columns.choice);
    ChoiceWord *word = g_hash_table_lookup(counter->words, cell->text);
    if (!word) {
        Arena *arena = counter->reading->arena;
        const bool is_missing = classify(counter, cell).kind == CELL_MISSING;
        word = ARENA_NEW(arena, ChoiceWord);
        *word = (ChoiceWord){is_missing ? CHOICE_NONE
                                        : vote_choice_parse(counter->columns.kind, cell->text),
                             is_missing};
        g_hash_table_insert(counter->words, arena_strdup(arena, cell->text), word);
        counter->has_news = true;
    }
    return word;
}

/* Leaves it absent if the cell is empty. */
static bool read_count(VoteCounter *counter, const TextRow *row, Measure *count)
{
    *count = measured(1);
    if (!counter->columns.has_count) {
        return true;
    }
    const CsvCell cell = classify(counter, cell_at(row, counter->columns.count));
    if (cell.kind == CELL_MISSING) {
        *count = unmeasured();
        return true;
    }
    /* Semicolons go with decimal commas. */
    const DecimalMark mark = counter->csv->delimiter == ';' ? MARK_COMMA : MARK_POINT;
    *count = locale_number_value(&cell.numeral, mark);
    return (cell.kind == CELL_NUMBER && !cell.numeral.unit && !cell.error && count->present &&
            count->value >= 0 && count->value <= MOST_IN_A_ROW &&
            count->value == floor(count->value)) ||
           refuse(counter, row, counter->columns.count,
                  "\"%s\" is no count of votes; expected a whole number from 0 to %s",
                  quote(counter, row, counter->columns.count),
                  number_count(counter->reading->arena, MOST_IN_A_ROW));
}

/* "A" and "B" stand for the sides, unless a subject is called so. */
static VoteChoice choice_by_letter(const VoteCounter *counter, const char *winner)
{
    const VoteChoice choice = !g_ascii_strcasecmp(winner, "a")   ? CHOICE_FIRST
                              : !g_ascii_strcasecmp(winner, "b") ? CHOICE_SECOND
                                                                 : CHOICE_NONE;
    return choice && names_find(&counter->subjects, winner, NULL) ? CHOICE_NONE : choice;
}

static bool refuse_winner(const VoteCounter *counter, const TextRow *row)
{
    const VoteColumns *columns = &counter->columns;
    const char *known[] = {"model_a", "model_b", "tie", cell_at(row, columns->first)->text,
                           cell_at(row, columns->second)->text};
    const char *winner = quote(counter, row, columns->choice);
    return refuse(counter, row, columns->choice,
                  "the winner \"%s\" is none of model_a, model_b, tie, \"%s\" and \"%s\"%s", winner,
                  quote(counter, row, columns->first), quote(counter, row, columns->second),
                  suggestion(counter->reading, winner, &STRINGS_OF(known)));
}

static bool count_paired(VoteCounter *counter, const TextRow *row, size_t first, size_t count)
{
    const VoteColumns *columns = &counter->columns;
    size_t second = 0;
    if (!read_subject(counter, row, columns->second, &second)) {
        return false;
    }
    const ChoiceWord *word = read_word(counter, row);
    if (first == second) {
        return leave_out(counter, row, columns->second, GAP_SAME_SUBJECT);
    }
    const char *winner = cell_at(row, columns->choice)->text;
    const VoteChoice named = !strcmp(winner, counter->subjects.list.items[first])    ? CHOICE_FIRST
                             : !strcmp(winner, counter->subjects.list.items[second]) ? CHOICE_SECOND
                                                                                     : CHOICE_NONE;
    if (named && word->choice && named != word->choice) {
        return refuse(counter, row, columns->choice,
                      "\"%s\" is both a subject of this vote and another outcome of it; rename "
                      "the subject",
                      winner);
    }
    if (!named && word->is_missing) {
        return leave_out(counter, row, columns->choice, GAP_NO_CHOICE);
    }
    const VoteChoice choice = named          ? named
                              : word->choice ? word->choice
                                             : choice_by_letter(counter, winner);
    if (choice == CHOICE_NONE) {
        return refuse_winner(counter, row);
    }
    PairVotes *pair = &counter->pairs.items[MAX(first, second)][MIN(first, second)];
    size_t *total = choice == CHOICE_TIE                           ? &pair->ties
                    : (choice == CHOICE_FIRST) == (first > second) ? &pair->wins
                                                                   : &pair->losses;
    *total += count;
    counter->reading->report->votes.total += count;
    return true;
}

static bool count_single(VoteCounter *counter, const TextRow *row, size_t subject, size_t count)
{
    const size_t column = counter->columns.choice;
    const ChoiceWord *word = read_word(counter, row);
    if (word->is_missing) {
        return leave_out(counter, row, column, GAP_NO_CHOICE);
    }
    if (word->choice == CHOICE_NONE) {
        return refuse(counter, row, column,
                      "the vote \"%s\" is neither good nor bad; to leave such votes out, name it "
                      "with --missing",
                      quote(counter, row, column));
    }
    const ChoiceWord *zero = counter->has_news ? g_hash_table_lookup(counter->words, "0") : NULL;
    if (zero && !zero->is_missing && g_hash_table_contains(counter->words, "-1")) {
        return refuse(counter, row, column,
                      "the votes have both 0 and -1; if 0 is no vote, say so with --missing");
    }
    g_assert(counter->approvals.items);
    Approval *approval = &counter->approvals.items[subject];
    *(word->choice == CHOICE_FIRST ? &approval->good : &approval->bad) += count;
    counter->reading->report->votes.total += count;
    return true;
}

static bool repeats_header(const VoteCounter *counter, const TextRow *row)
{
    for (size_t i = 0; i < counter->header->extent; i++) {
        if (strcmp(cell_at(row, i)->text, counter->header->cells[i]->text) != 0) {
            return false;
        }
    }
    return true;
}

/* False, with a diagnostic, if it is no vote. */
static bool count_row(VoteCounter *counter, const TextRow *row)
{
    if (row->extent > counter->header->extent) {
        return refuse(counter, row, row->extent - 1,
                      "this row has %zu cells, but the header has %zu; quote a cell that holds "
                      "the delimiter",
                      row->extent, counter->header->extent);
    }
    if (repeats_header(counter, row) ||
        (row->extent == 1 && text_has_prefix(cell_at(row, 0)->text, "# "))) {
        counter->has_news = true;
        return true;
    }
    size_t subject = 0;
    Measure count = unmeasured();
    if (!read_subject(counter, row, counter->columns.first, &subject) ||
        !read_count(counter, row, &count)) {
        return false;
    }
    if (!count.present) {
        leave_out(counter, row, counter->columns.count, GAP_NO_COUNT);
    }
    return (counter->columns.kind == VOTES_PAIRED ? count_paired : count_single)(
        counter, row, subject, (size_t)count.value);
}

/* A number, a time, a hash or a UUID: each row may have its own, and none is a name. */
static bool is_serial(const char *text)
{
    const char *point = strchr(text, '.');
    const size_t size = strlen(text);
    return point == strrchr(text, '.') &&
           strspn(text, size < SHORTEST_HASH ? G_CSET_DIGITS "."
                                             : G_CSET_DIGITS ".abcdefABCDEF-+: TZ") == size;
}

static void note_other_cells(VoteCounter *counter, const TextRow *row)
{
    const VoteColumns *columns = &counter->columns;
    for (size_t i = 0; i < row->extent; i++) {
        const char *text = row->cells.items[i].text;
        const bool is_known = i == columns->first || i == columns->choice ||
                              (columns->kind == VOTES_PAIRED && i == columns->second);
        if (!is_known && !is_serial(text) && !names_find(&counter->others[i], text, NULL)) {
            names_add(&counter->others[i], arena_strdup(counter->reading->arena, text));
            counter->has_news = true;
        }
    }
}

/* It goes back to the text, and makes the report's excerpt on the way. */
static bool count_delimited(VoteCounter *counter)
{
    const ReadContext *reading = counter->reading;
    const Bytes text = reading->source->text;
    const size_t start = row_offset(counter->header, counter->header->count);
    counter->others = ARENA_ARRAY(reading->arena, Names, counter->header->extent);
    for (size_t i = 0; i < counter->header->extent; i++) {
        counter->others[i] = names_new(reading->arena);
    }
    GString *excerpt = g_string_append_len(arena_string(reading->arena), text.data, (gssize)start);
    RowCursor *cursor = row_cursor_new(reading->arena, text, start, counter->csv->delimiter);
    for (const TextRow *row; (row = row_cursor_next(cursor));) {
        counter->has_news = false;
        if (!count_row(counter, row)) {
            return false;
        }
        note_other_cells(counter, row);
        if (counter->has_news) {
            const size_t from = row->cells.items[0].start;
            const size_t to = row->cells.items[row->cells.count - 1].end;
            g_string_append_c(excerpt, '\n');
            g_string_append_len(excerpt, text.data + from, (gssize)(to - from));
        }
    }
    reading->report->excerpt = excerpt->str;
    if (row_cursor_offset(cursor) < text.size) {
        source_report(reading->source, row_cursor_offset(cursor), reading->diagnostics,
                      RULE_CSV_SYNTAX,
                      "this quote is never closed; within quotes, write a quote as \"\"");
        return false;
    }
    return true;
}

static bool count_parsed(VoteCounter *counter)
{
    const CsvRow *end = counter->csv->rows.items + counter->csv->end;
    TextRow text = {0};
    for (const CsvRow *row = counter->header + 1; row < end; row++) {
        counter->parsed = row;
        text.cells.count = 0;
        text.extent = row->extent;
        for (size_t i = 0; i < row->count; i++) {
            LIST_PUSH(counter->reading->arena, text.cells, (TextCell){.text = row->cells[i]->text});
        }
        if (!count_row(counter, &text)) {
            return false;
        }
    }
    return true;
}

static void warn_of_uncounted(const VoteCounter *counter)
{
    static const char *const reasons[GAP_COUNT] = {
        [GAP_NO_CHOICE] = "has no outcome",
        [GAP_NO_COUNT] = "has no count",
        [GAP_SAME_SUBJECT] = "sets a subject against itself",
    };
    Arena *arena = counter->reading->arena;
    for (VoteGap gap = GAP_NO_CHOICE; gap < GAP_COUNT; gap++) {
        const UncountedRows *uncounted = &counter->uncounted[gap];
        const char *more =
            arena_printf(arena, "; there are %s such rows", number_count(arena, uncounted->rows));
        if (uncounted->rows > 0) {
            report_at(counter, uncounted->first, RULE_VOTE_UNCOUNTED,
                      arena_printf(arena, "this row %s, so it is not counted%s", reasons[gap],
                                   uncounted->rows > 1 ? more : ""));
        }
    }
}

/* One slip would split a subject's votes in two. */
static void refuse_similar_names(const ReadContext *reading, const Strings *subjects)
{
    Arena *arena = reading->arena;
    GHashTable *by_key = arena_table(arena);
    LIST_EACH (name, *subjects) {
        g_autofree char *folded = g_utf8_casefold(*name, -1);
        char *key = arena_take(arena, g_utf8_normalize(folded, -1, G_NORMALIZE_ALL));
        const char *earlier = g_hash_table_lookup(by_key, key);
        if (earlier) {
            diagnostics_report(reading->diagnostics, reading->source->name, RULE_SIMILAR_SUBJECTS,
                               "\"%s\" and \"%s\" differ only in case or Unicode form; spell them "
                               "alike, or further apart",
                               text_excerpt(arena, earlier, LONGEST_QUOTE),
                               text_excerpt(arena, *name, LONGEST_QUOTE));
        }
        g_hash_table_insert(by_key, key, (char *)*name);
    }
}

static void warn_of_other_data(const ReadContext *reading, const Csv *csv)
{
    const CsvRow *other = csv->other > 0 ? &csv->rows.items[csv->other] : NULL;
    for (size_t i = csv->header; !csv->is_markdown && i-- > 0;) {
        other = row_holds_data(&csv->rows.items[i]) ? &csv->rows.items[i] : other;
    }
    if (other) {
        source_report(reading->source, other->start, reading->diagnostics, RULE_TABLE_UNREAD,
                      "only the table of votes is read; to have this read, save it in a file of "
                      "its own");
    }
}

static Pairings pairs_that_met(const VoteCounter *counter)
{
    Pairings met = {0};
    for (size_t first = 0; first < counter->pairs.count; first++) {
        for (size_t second = 0; second < first; second++) {
            const PairVotes *pair = &counter->pairs.items[first][second];
            if (pair_votes_total(pair) > 0) {
                LIST_PUSH(counter->reading->arena, met,
                          (PairVotes){first, second, pair->wins, pair->losses, pair->ties});
            }
        }
    }
    return met;
}

bool vote_rows_read(const ReadContext *reading, const Csv *csv)
{
    if (!csv->has_data || reading->options->values.count > 0) {
        return false;
    }
    const CsvRow *header = &csv->rows.items[csv->header];
    VoteCounter counter = {
        reading,
        csv,
        header,
        .columns = vote_columns_find(reading->arena, header, csv->rows.items + csv->end),
        .subjects = names_new(reading->arena),
        .words = arena_table(reading->arena),
    };
    Votes *votes = &reading->report->votes;
    votes->kind = counter.columns.kind;
    if (votes->kind == VOTES_NONE) {
        return false;
    }
    reading->report->kind = "table of votes";
    reading->used->missing = true;
    warn_of_other_data(reading, csv);
    const bool is_delimited = csv->delimiter && !csv->is_markdown;
    if (!(is_delimited ? count_delimited(&counter) : count_parsed(&counter))) {
        return true;
    }
    warn_of_uncounted(&counter);
    refuse_similar_names(reading, &counter.subjects.list);
    votes->pairs = pairs_that_met(&counter);
    if (votes->total == 0) {
        report_at(&counter, (VotePlace){.parsed = header}, RULE_NO_RESULTS,
                  "there is no vote to count");
    } else if (votes->kind == VOTES_PAIRED) {
        vote_results_add_ratings(reading, &counter.subjects.list);
    } else {
        vote_results_add_approvals(reading, &counter.subjects.list, counter.approvals.items);
    }
    return true;
}
