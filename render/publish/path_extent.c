#include "publish/path_extent.h"

#include "publish/prose.h"

#include <string.h>

enum {
    LONGEST_FOLDER = 255, /* as in most file systems; it also bounds every look ahead */
    MOST_FOLDER_WORDS = 8,
    MOST_USER_WORDS = 4,
};

static const char digits[] = "0123456789";

static const char sentence_words[] =
    "a after and are as at because before but by can cannot could did does exists failed for from "
    "has in instead into is missing not on or over see than that the then to using via vs was were "
    "when while with -> =>";

static const char name_particles[] = "al bin da de del den der di dos du el la le van von";

/* With one of these, what lies in a folder called home or users is a file and not john.doe. */
static const char common_extensions[] =
    "cpp css csv dwg dxf html java jpg js json jsonl jsx log pdf php png py step stl svg ts tsx "
    "txt vue xml yaml yml zip";

typedef struct {
    const PathRoot *root;
    const PathClues *clues;
    PathExtent extent;
    bool user_is_next;
    size_t depth_in_home; /* 1 in the home folder itself, 0 outside any */
} Measure;

/* The text from the start of a component to the next separator. */
typedef struct {
    const char *end;
    size_t count;
    Bytes first;
    Bytes last;
    bool reads_as_sentence;
} Words;

bool path_extent_is_stop(const char *at)
{
    if ((unsigned char)*at < 0x80) {
        return g_ascii_iscntrl(*at) || prose_is_any(*at, "\"<>|`");
    }
    const gunichar c = g_utf8_get_char(at);
    const GUnicodeType type = g_unichar_type(c);
    const bool is_apostrophe = c == 0x2019 && prose_is_word_character(g_utf8_next_char(at));
    return !is_apostrophe &&
           (type == G_UNICODE_INITIAL_PUNCTUATION || type == G_UNICODE_FINAL_PUNCTUATION ||
            (g_unichar_ispunct(c) && g_unichar_iswide(c)));
}

static bool ends_word(const char *at)
{
    if (*at == '\'') {
        return !prose_is_word_character(at + 1);
    }
    if (prose_is_any(*at, "([{=@&")) {
        return path_root_read(at + 1).kind != ROOT_NONE;
    }
    return prose_is_any(*at, "/\\ ,;:") || path_extent_is_stop(at);
}

/* The end of what belongs to a name beyond doubt. */
static const char *skip_word(const PathRoot *root, const char *at)
{
    for (size_t brackets = 0;; at = g_utf8_next_char(at)) {
        if (root->backslashes == 0 && at[0] == '\\' && at[1] == ' ') {
            at++; /* a space as a shell escapes it */
        } else if (ends_word(at) || (prose_is_any(*at, ")]}") && brackets-- == 0)) {
            return at;
        }
        brackets += prose_is_any(*at, "([{");
    }
}

static Bytes without_full_stop(const char *start, const char *end)
{
    const Bytes whole = prose_span(start, end);
    while (end > start && prose_is_any(end[-1], ".!?")) {
        end--;
    }
    return end > start ? prose_span(start, end) : whole;
}

static bool is_separator(const Measure *measure, const char *at)
{
    return path_root_skip_separators(measure->root, at) > at;
}

/* An option, or a word that closes a clause or a quotation. */
static bool breaks_off(Bytes word)
{
    return word.size == 0 || prose_is_any(word.data[word.size - 1], ":;") ||
           (word.size > 1 && word.data[0] == '-') || word.data[0] == '\'';
}

/* False if no separator is within reach. */
static bool read_words(const Measure *measure, const char *start, Words *words)
{
    *words = (Words){0};
    for (const char *at = start, *word = start; at - start <= LONGEST_FOLDER;
         at = g_utf8_next_char(at)) {
        if (path_extent_is_stop(at) || (*at == '\'' && !prose_is_word_character(at + 1))) {
            return false;
        }
        if (!prose_is_any(*at, " /\\")) {
            continue;
        }
        words->last = prose_span(word, at);
        words->first = words->count++ == 0 ? words->last : words->first;
        words->reads_as_sentence |=
            words->count > 1 && prose_is_listed(words->last, sentence_words);
        if (breaks_off(words->last) || words->count > MOST_FOLDER_WORDS) {
            return false;
        }
        if (*at != ' ') {
            words->end = at;
            return is_separator(measure, at);
        }
        word = at + 1;
    }
    return false;
}

/* Whether the separator after the words is the start of another path. */
static bool leads_to_new_path(const Words *words)
{
    return prose_is_any(words->end[-1], "([{=@&,") || prose_is_listed(words->last, ". .. ~") ||
           words->last.data[0] == '$';
}

/* A slash is also in 5/10, MB/s and read/write; a path goes on to a file or another folder. */
static bool goes_on_as_path(const Measure *measure, const Words *words)
{
    const char *start = path_root_skip_separators(measure->root, words->end);
    const char *end = skip_word(measure->root, start);
    const Bytes next = without_full_stop(start, end);
    if (prose_consists_of(words->last, digits) && prose_consists_of(next, digits)) {
        return false;
    }
    if (prose_extension(next).size > 0 || is_separator(measure, end)) {
        return true;
    }
    const bool ends_text = measure->clues->opens_text && !*end && next.size > 2;
    return prose_is_capitalised(words->last) || (ends_text && words->count == 2);
}

static bool is_spaced_folder(const Measure *measure, const Words *words)
{
    const bool is_windows = *words->end == '\\';
    const bool has_capitals =
        prose_is_capitalised(words->first) && (is_windows || prose_is_capitalised(words->last));
    /* What follows /usr/bin/python is its argument. */
    if (!has_capitals && prose_is_listed(measure->extent.last, "bin sbin")) {
        return false;
    }
    if (measure->clues->spaces == SPACES_LIKELY) {
        return true;
    }
    if (measure->clues->spaces == SPACES_DOUBTED && !has_capitals) {
        return false;
    }
    const bool ends_clause = prose_is_any(words->first.data[words->first.size - 1], ".,)");
    if ((words->reads_as_sentence || ends_clause) && !has_capitals) {
        return false;
    }
    return is_windows || goes_on_as_path(measure, words);
}

/* The end of the folder whose name starts with `word` and has spaces or punctuation; or NULL. */
static const char *skip_long_folder(const Measure *measure, Bytes word)
{
    Words words;
    if (!read_words(measure, word.data, &words) || leads_to_new_path(&words)) {
        return NULL;
    }
    const bool is_file = prose_extension(word).size > 0;
    if (is_file && !(measure->user_is_next && words.count <= 2)) {
        return NULL;
    }
    return words.count == 1 || is_spaced_folder(measure, &words) ? words.end : NULL;
}

/* The end of a bare home folder's name, of which `first` is the first word. */
static const char *skip_user_name(const Measure *measure, Bytes first)
{
    const PathClues *clues = measure->clues;
    const bool takes_capitals =
        prose_is_capitalised(first) && !prose_is_listed(measure->extent.last, "home");
    const char *end = first.data + first.size;
    const char *at = end;
    for (size_t count = 1; *at == ' ' && count < MOST_USER_WORDS; count++) {
        const Bytes word = without_full_stop(at + 1, skip_word(measure->root, at + 1));
        const char *after = word.data + word.size;
        if (breaks_off(word) || prose_is_listed(word, sentence_words) ||
            path_root_read(word.data).kind != ROOT_NONE || prose_is_any(*after, "/")) {
            return end;
        }
        const bool is_surname = g_unichar_isupper(g_utf8_get_char(word.data));
        const bool follows_on =
            at == end || prose_is_listed(prose_span(end + 1, at), name_particles);
        if (takes_capitals && is_surname && follows_on) {
            end = after;
        }
        at = after;
    }
    /* Where nothing else is in the quotes or in the text, all of it is the name. */
    const bool is_closed = !*at || prose_is_any(*at, "\"'`");
    const bool is_alone = clues->opens_text && !prose_is_listed(measure->extent.last, "home");
    return is_closed && (clues->spaces == SPACES_LIKELY || is_alone) ? at : end;
}

static Bytes read_component(const Measure *measure, const char *start)
{
    const char *known_end = measure->clues->known_end;
    if (known_end && start < known_end) {
        const char *end = start;
        while (end < known_end && !prose_is_any(*end, "/\\")) {
            end++;
        }
        return prose_span(start, end);
    }
    if (measure->root->kind == ROOT_DRIVE && measure->extent.count == 0) {
        return (Bytes){start, strlen("C:")};
    }

    const char *end = skip_word(measure->root, start);
    if (end == start || is_separator(measure, end)) {
        return prose_span(start, end);
    }
    const Bytes word = without_full_stop(start, end);
    /* A space after /MediaBox or \\server is the end of it. */
    const char *folder_end = measure->extent.count > 0 ? skip_long_folder(measure, word) : NULL;
    if (folder_end) {
        return prose_span(start, folder_end);
    }
    return measure->user_is_next ? prose_span(start, skip_user_name(measure, word)) : word;
}

static bool holds_homes(const Measure *measure, Bytes folder)
{
    static const char old_windows[] = "Documents and Settings";
    return prose_is_listed_in_any_case(folder, "home homes users Documents%20and%20Settings") ||
           bytes_equal(folder, prose_whole(old_windows)) ||
           (measure->extent.count <= 1 && prose_is_listed(folder, "media scratch"));
}

static bool is_superuser_home(const Measure *measure, Bytes name)
{
    const PathExtent *extent = &measure->extent;
    const bool is_in_wsl =
        extent->count == 2 && prose_is_listed_in_any_case(extent->first, "wsl$ wsl.localhost");
    return prose_is_listed(name, "root") &&
           (extent->count == 0 || is_in_wsl || prose_is_listed(extent->last, "var"));
}

static void track_home(Measure *measure, Bytes name)
{
    PathExtent *extent = &measure->extent;
    if (prose_is_listed(name, ".")) {
        return;
    }
    if (prose_is_listed(name, "..")) {
        measure->user_is_next = measure->depth_in_home == 1;
        measure->depth_in_home -= measure->depth_in_home > 0;
        return;
    }
    const bool is_user = measure->user_is_next &&
                         !prose_is_listed_in_any_case(prose_extension(name), common_extensions);
    if (is_user || is_superuser_home(measure, name)) {
        extent->user = name;
        extent->homes = extent->last;
        measure->depth_in_home = 1;
    } else if (measure->depth_in_home > 0) {
        measure->depth_in_home++;
    }
    /* Inside a home folder, "users" is a part of some project. */
    const bool is_drive_inside = extent->last.size == 1;
    measure->user_is_next =
        (measure->depth_in_home == 0 || is_drive_inside) && holds_homes(measure, name);
}

static void add_component(Measure *measure, Bytes name)
{
    PathExtent *extent = &measure->extent;
    track_home(measure, name);
    extent->is_home = measure->depth_in_home == 1 || bytes_equal(name, extent->user);
    extent->has_number |= prose_consists_of(name, digits) || name.data[0] == '{';
    extent->has_marker |= prose_is_listed(name, ".cache .cargo .conda .git .local .tox .venv venv "
                                                "__pycache__ node_modules site-packages");
    extent->first = extent->count++ == 0 ? name : extent->first;
    extent->last = name;
}

PathExtent path_extent_measure(const PathRoot *root, const PathClues *clues)
{
    const Bytes nothing = {root->body, 0};
    Measure measure = {root, clues, .extent = {.first = nothing, .last = nothing, .user = nothing}};
    const char *at = root->body;
    for (Bytes name; (name = read_component(&measure, at)).size > 0;) {
        const char *end = name.data + name.size;
        const char *next = path_root_skip_separators(root, end);
        if (next == end && name.size == 1 && prose_is_any(*at, ".!?")) {
            break; /* "... is in /home/sam/." */
        }
        add_component(&measure, name);
        at = next;
        if (next == end) {
            break;
        }
    }
    measure.extent.end = at;
    return measure.extent;
}
