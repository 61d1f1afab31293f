#include "formats/vote_columns.h"

#include "base/names.h"
#include "formats/csv_headings.h"

enum {
    SNIFFED_VOTES = 100
};

const char *const vote_paired_keys[] = {"model_a", "model_b", "winner", NULL};
const char *const vote_single_keys[] = {"vote", "feedback", "thumbs", "rating", NULL};
const char *const vote_count_keys[] = {"count", "votes", NULL};
const char *const vote_tie_words[] = {"tie", "tie (bothbad)", "both_bad", "draw", NULL};
const char *const vote_good_words[] = {"good", "up",       "upvote", "thumbs_up",
                                       "like", "positive", "👍",      NULL};
const char *const vote_bad_words[] = {"bad",     "down",     "downvote", "thumbs_down",
                                      "dislike", "negative", "👎",        NULL};

/* These could be a score or a flag as well, so only the heading "vote" makes them votes. */
static const char *const yes_words[] = {"1", "+1", "true", "yes", NULL};
static const char *const no_words[] = {"0", "-1", "false", "no", NULL};

/* In any case, and with a blank for "_". */
static bool is_word(const char *word, const char *text)
{
    while (*word && (g_ascii_tolower(*text) == *word || (*text == ' ' && *word == '_'))) {
        word++;
        text++;
    }
    return !*word && !*text;
}

static bool is_listed(const char *const *words, const char *text)
{
    while (*words && !is_word(*words, text)) {
        words++;
    }
    return *words != NULL;
}

VoteChoice vote_choice_parse(VotesKind kind, const char *word)
{
    if (kind == VOTES_PAIRED) {
        return is_word("model_a", word)          ? CHOICE_FIRST
               : is_word("model_b", word)        ? CHOICE_SECOND
               : is_listed(vote_tie_words, word) ? CHOICE_TIE
                                                 : CHOICE_NONE;
    }
    return is_listed(vote_good_words, word) || is_listed(yes_words, word) ? CHOICE_FIRST
           : is_listed(vote_bad_words, word) || is_listed(no_words, word) ? CHOICE_SECOND
                                                                          : CHOICE_NONE;
}

static bool find_key(const Csv *csv, const CsvRow *header, const char *key, size_t *column)
{
    for (size_t i = 0; i < row_extent(csv, header); i++) {
        if (is_word(key, row_cell(csv, header, i)->text)) {
            *column = i;
            return true;
        }
    }
    return false;
}

/* The earliest of the keys that the header has, or NULL. */
static const char *find_any_key(const Csv *csv, const CsvRow *header, const char *const *keys,
                                size_t *column)
{
    while (*keys && !find_key(csv, header, *keys, column)) {
        keys++;
    }
    return *keys;
}

/* A "rating" of good or bad that each subject has once is only a column of an ordinary table. */
static bool holds_single_votes(Arena *arena, const Csv *csv, const CsvRow *header,
                               const CsvRow *end, const VoteColumns *columns, bool is_called_vote)
{
    Names subjects = names_new(arena);
    size_t rows = 0;
    size_t votes = 0;
    for (const CsvRow *row = header + 1; row < end && rows < SNIFFED_VOTES; row++) {
        const CsvCell *cell = row_cell(csv, row, columns->choice);
        if (cell->kind != CELL_MISSING) {
            rows++;
            names_add(&subjects, row_cell(csv, row, columns->first)->text);
            votes += vote_choice_parse(VOTES_SINGLE, cell->text) != CHOICE_NONE &&
                     (is_called_vote || cell->kind == CELL_TEXT);
        }
    }
    return 2 * votes > rows && (is_called_vote || subjects.list.count < rows);
}

VoteColumns vote_columns_find(Arena *arena, const Csv *csv, const CsvRow *header, const CsvRow *end)
{
    VoteColumns columns = {.kind = VOTES_NONE};
    columns.has_count = find_any_key(csv, header, vote_count_keys, &columns.count) != NULL;
    if (find_key(csv, header, vote_paired_keys[0], &columns.first) &&
        find_key(csv, header, vote_paired_keys[1], &columns.second) &&
        find_key(csv, header, vote_paired_keys[2], &columns.choice)) {
        columns.kind = VOTES_PAIRED;
        return columns;
    }
    const char *key = find_any_key(csv, header, vote_single_keys, &columns.choice);
    if (key && find_any_key(csv, header, csv_subject_keys, &columns.first) &&
        holds_single_votes(arena, csv, header, end, &columns, key == vote_single_keys[0])) {
        columns.kind = VOTES_SINGLE;
        return columns;
    }
    return (VoteColumns){.kind = VOTES_NONE};
}
