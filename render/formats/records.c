#include "formats/records.h"

#include "formats/format.h"
#include "stats/summary.h"
#include "syntax/json_pointer.h"
#include "syntax/syntax.h"

#include <math.h>
#include <string.h>

/* Records that share no keys would make a table that is nearly all gaps. */
enum {
    FREE_CELLS = 100 * 1000,
    CELLS_PER_VALUE = 20
};

typedef struct {
    size_t column;
    const CsvCell *cell;
} PlacedCell;

typedef struct {
    Arena *arena;
    Csv *table;
    Names headings;
    bool is_yaml;
    const Document *document; /* of the record at hand, as are the cells */
    LIST(PlacedCell) cells;
    size_t allowance; /* of cells */
} RecordReader;

static bool holds_only_objects(const json_t *container)
{
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach ((json_t *)container, key, member) {
        if (!json_is_object(member)) {
            return false;
        }
    }
    return json_object_size(container) > 0;
}

/* A list stands for its elements, and so does an object of objects that is named outright. */
static JsonMatches find_records(Arena *arena, const Document *document, const char *pointer)
{
    const JsonMatch *root = json_match_root(arena, document->root);
    const JsonMatches found =
        json_match_all(arena, root, !pointer || text_equal(pointer, "/") ? "" : pointer);
    JsonMatches records = {0};
    LIST_EACH (match, found) {
        const json_t *value = (*match)->value;
        const bool is_list = json_is_array(value)
                                 ? !(*match)->is_wild || !json_is_number(json_array_get(value, 0))
                                 : pointer && !(*match)->is_wild && holds_only_objects(value);
        if (is_list) {
            const JsonMatches elements = json_match_all(arena, *match, "/*");
            LIST_EACH (element, elements) {
                /* An index that the user did not ask for would pass for a column of values. */
                ((JsonMatch *)*element)->is_wild = json_is_object(value);
                LIST_PUSH(arena, records, *element);
            }
        } else if (json_is_object(value) || (*match)->is_wild) {
            LIST_PUSH(arena, records, *match);
        }
    }
    return records;
}

bool records_exist(const Documents *documents, const char *pointer)
{
    if (documents->count == 0) {
        return false;
    }
    const Document *first = documents->items[0];
    if (!pointer) {
        const Source *source = first->source;
        return json_is_object(json_array_get(first->root, 0)) ||
               (json_is_object(first->root) &&
                (documents->count > 1 || text_has_suffix(source->name, ".jsonl") ||
                 text_has_suffix(source->name, ".ndjson")));
    }
    Arena *scratch = arena_new();
    size_t count = 0;
    for (size_t i = 0; i < documents->count && count == 0; i++) {
        count = find_records(scratch, documents->items[i], pointer).count;
    }
    arena_drop(scratch);
    return count > 0;
}

static CsvCell text_cell(Arena *arena, const char *text, size_t size)
{
    const char *whole =
        strlen(text) == size ? text : arena_take(arena, g_utf8_make_valid(text, (gssize)size));
    return csv_cell_read(arena,
                         &(TextCell){.text = text_rows_trim(arena, whole, strchr(whole, 0))});
}

/* It has no locale, so it means the same under either mark. */
static CsvCell number_cell(const char *text, double number)
{
    const Measure value = locale_number_bounded(number);
    return (CsvCell){text, .kind = value.present ? CELL_NUMBER : CELL_TEXT,
                     .numeral = {value, .with_comma = value}};
}

/* Numbers are the samples of one value, and words are a path such as a test's suites. */
static CsvCell list_cell(Arena *arena, const json_t *array)
{
    Numbers *samples = ARENA_NEW(arena, Numbers);
    Strings words = {0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *element = json_array_get(array, i);
        if (json_is_number(element) && locale_number_bounded(json_number_value(element)).present) {
            LIST_PUSH(arena, *samples, json_number_value(element));
        } else if (json_is_string(element)) {
            LIST_PUSH(arena, words, json_string_value(element));
        }
    }
    if (samples->count == 0) {
        const char *text = strings_join(arena, &words, ", ");
        return text_cell(arena, text, strlen(text));
    }
    const double median = summary_of(arena, samples).median.value;
    CsvCell cell = number_cell(text_from_number(arena, median), median);
    cell.samples = samples;
    return cell;
}

static CsvCell read_cell(const RecordReader *reader, const JsonMatch *match)
{
    Arena *arena = reader->arena;
    const json_t *value = match->value;
    if (json_is_number(value)) {
        /* As a name, YAML's 3.10 is not 3.1. */
        return number_cell(
            reader->is_yaml ? location_spelling(arena, reader->document, json_match_location(match))
            : json_is_integer(value)
                ? arena_printf(arena, "%" JSON_INTEGER_FORMAT, json_integer_value(value))
                : text_from_number(arena, json_number_value(value)),
            json_number_value(value));
    }
    if (json_is_string(value)) {
        return text_cell(arena, json_string_value(value), json_string_length(value));
    }
    const char *word = json_is_true(value) ? "true" : json_is_false(value) ? "false" : "";
    return json_is_array(value) ? list_cell(arena, value) : text_cell(arena, word, strlen(word));
}

static const CsvCell *keep(Arena *arena, CsvCell cell)
{
    CsvCell *kept = ARENA_NEW(arena, CsvCell);
    *kept = cell;
    return kept;
}

/* `pointer` leads from a record to the cell, and is NULL for a key above the record. */
static void add_cell(RecordReader *reader, const char *heading, const char *pointer, CsvCell cell)
{
    const size_t column = names_add(&reader->headings, heading);
    if (column == reader->table->pointers.count) {
        LIST_PUSH(reader->arena, reader->table->pointers, pointer);
    }
    LIST_PUSH(reader->arena, reader->cells, (PlacedCell){column, keep(reader->arena, cell)});
    reader->allowance += CELLS_PER_VALUE;
}

/* Returns how many wildcards led there. */
static size_t add_keys(RecordReader *reader, const JsonMatch *match)
{
    const size_t above = match->parent ? add_keys(reader, match->parent) : 0;
    if (match->is_wild) {
        /* A key is a name, even if it is "1" or "error". */
        const char *name = bounded_name(reader->arena, json_match_name(reader->arena, match));
        add_cell(reader, arena_printf(reader->arena, "key%zu", above + 1), NULL,
                 (CsvCell){name, .kind = CELL_TEXT});
    }
    return above + match->is_wild;
}

static void add_members(RecordReader *reader, const JsonMatch *object, const char *prefix,
                        const char *pointer)
{
    Arena *arena = reader->arena;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach ((json_t *)object->value, key, value) {
        const JsonMatch member = {value, object, .key = key};
        const char *heading = prefix ? arena_printf(arena, "%s.%s", prefix, key) : key;
        const bool is_new = !names_find(&reader->headings, heading, NULL);
        g_autoptr(GString) path = g_string_new(pointer);
        pointer_append(path, bounded_name(arena, key));
        if (json_is_object(value)) {
            add_members(reader, &member, bounded_name(arena, heading),
                        bounded_name(arena, path->str));
        } else {
            add_cell(reader, heading, is_new ? arena_strdup(arena, path->str) : NULL,
                     read_cell(reader, &member));
        }
    }
}

static bool add_row(RecordReader *reader, const JsonMatch *record)
{
    reader->cells.count = 0;
    add_keys(reader, record);
    if (json_is_object(record->value)) {
        add_members(reader, record, NULL, "");
    } else {
        add_cell(reader, "value", "", read_cell(reader, record));
    }
    const size_t width = reader->headings.list.count;
    if (width > reader->allowance) {
        location_report(reader->document, json_match_location(record), RULE_FILE_TOO_LARGE,
                        "the records have %zu different keys so far, and few in common; if those "
                        "are names, reach them with a * in --records",
                        width);
        return false;
    }
    reader->allowance -= width;
    CsvRecord *place = ARENA_NEW(reader->arena, CsvRecord);
    *place = (CsvRecord){reader->document, record};
    const CsvRow row = {ARENA_ARRAY(reader->arena, const CsvCell *, width), width, width,
                        .record = place};
    for (size_t i = 0; i < width; i++) {
        row.cells[i] = &csv_empty_cell;
    }
    LIST_EACH (placed, reader->cells) {
        row.cells[placed->column] = placed->cell;
    }
    if (reader->cells.count > 0) {
        LIST_PUSH(reader->arena, reader->table->rows, row);
    }
    return true;
}

/* The header has the first record's place. */
static void add_header(const RecordReader *reader)
{
    CsvRow *header = reader->table->rows.items;
    const Strings *headings = &reader->headings.list;
    *header = (CsvRow){ARENA_ARRAY(reader->arena, const CsvCell *, headings->count),
                       .extent = headings->count, .record = header[1].record};
    LIST_EACH (heading, *headings) {
        header->cells[header->count++] =
            keep(reader->arena, (CsvCell){*heading, .kind = CELL_TEXT});
    }
}

const Csv *records_table(const ReadContext *reading)
{
    Arena *arena = reading->arena;
    const char *pointer = reading->options->records;
    Csv *table = ARENA_NEW(arena, Csv);
    RecordReader reader = {arena, table, names_new(arena),
                           syntax_of(reading->source->name, reading->source->text.data) ==
                               SYNTAX_YAML,
                           .allowance = FREE_CELLS};
    LIST_PUSH(arena, table->rows, (CsvRow){0});
    LIST_EACH (document, reading->lines) {
        reader.document = *document;
        const JsonMatches records = find_records(arena, *document, pointer);
        LIST_EACH (record, records) {
            if (!add_row(&reader, *record)) {
                return NULL;
            }
        }
    }
    if (table->rows.count == 1) {
        const char *advice = records_advise(arena, reading->document);
        location_report(reading->document, location_root(), RULE_NO_RESULTS,
                        "there is no record %s%s%s%s", pointer ? "at " : "in the file",
                        pointer ? pointer : "", advice ? "; " : "", advice ? advice : "");
        return NULL;
    }
    add_header(&reader);
    table->end = table->rows.count;
    table->has_data = true;
    return table;
}

Location records_location(Arena *arena, const Csv *table, const CsvRow *row, size_t column)
{
    const char *pointer = column < table->pointers.count ? table->pointers.items[column] : NULL;
    const JsonMatch *cell = pointer ? json_match_first(arena, row->record->match, pointer) : NULL;
    return json_match_location(cell ? cell : row->record->match);
}
