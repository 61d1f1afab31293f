#include "model/sides.h"

#include "base/files.h"
#include "base/path.h"

#include <string.h>

static bool has_results(const Report *report)
{
    return report_has(report, PART_RUNS) || report_has(report, PART_TIMING);
}

static bool are_both_filled(const Sides *sides)
{
    return sides->reports[SIDE_OLD].count > 0 && sides->reports[SIDE_NEW].count > 0;
}

static const char *folder_of(Arena *arena, const char *file)
{
    return path_parent(arena, path_absolute(arena, file));
}

bool sides_by_operands(Arena *arena, const Dataset *dataset, const Strings *operands, Sides *sides)
{
    *sides = (Sides){0};
    for (Side side = SIDE_OLD; side < SIDE_COUNT && operands->count == SIDE_COUNT; side++) {
        const char *operand = path_absolute(arena, files_display_name(operands->items[side]));
        LIST_EACH (report, dataset->reports) {
            const char *file = (*report)->source->name;
            if (has_results(*report) && (text_equal(path_absolute(arena, file), operand) ||
                                         text_equal(folder_of(arena, file), operand))) {
                LIST_PUSH(arena, sides->reports[side], *report);
            }
        }
    }
    return are_both_filled(sides);
}

bool sides_by_place(Arena *arena, const Dataset *dataset, Sides *sides)
{
    *sides = (Sides){0};
    size_t count = 0;
    LIST_EACH (report, dataset->reports) {
        count += has_results(*report);
    }
    Names places = names_new(arena);
    LIST_EACH (report, dataset->reports) {
        if (has_results(*report)) {
            const char *file = (*report)->source->name;
            const size_t side =
                names_add(&places, count == SIDE_COUNT ? file : folder_of(arena, file));
            if (side >= SIDE_COUNT) {
                return false;
            }
            LIST_PUSH(arena, sides->reports[side], *report);
        }
    }
    return are_both_filled(sides);
}

/* --label turns each of a file's several subjects into "name (label)". */
static const char *unlabelled(Arena *arena, const char *name, const char *label)
{
    const char *suffix = label ? arena_printf(arena, " (%s)", label) : "";
    return g_str_has_suffix(name, suffix)
               ? arena_strndup(arena, name, strlen(name) - strlen(suffix))
               : name;
}

/* A timer's series is only named after its file, and a table's lines all go into one duel. */
static bool is_anonymous(const Entrant *entrant)
{
    return entrant->run ? entrant_is_numeric(entrant) : !entrant->series->pools;
}

/* Tests are named after their files too, but linux.xml may well have a namesake. */
static bool is_named_after_file(const Entrant *entrant)
{
    return is_anonymous(entrant) || (entrant->run && text_equal(entrant->run->genre, "tests"));
}

static const char *subject_of(Arena *arena, const Entrant *entrant, bool with_backend)
{
    const char *backend = with_backend && entrant->run ? entrant->run->backend : NULL;
    if (is_anonymous(entrant)) {
        return "";
    }
    return backend ? arena_printf(arena, "%s (%s)", entrant->name, backend) : entrant->name;
}

/* Whether a side has runs of one name on several backends, which are no repeats. */
static bool backends_matter(Arena *arena, const Entrants *entrants)
{
    Names names = names_new(arena);
    Names with_backends = names_new(arena);
    LIST_EACH (entrant, *entrants) {
        names_add(&names, subject_of(arena, entrant, false));
        names_add(&with_backends, subject_of(arena, entrant, true));
    }
    return with_backends.list.count > names.list.count;
}

static Fixtures group_namesakes(Arena *arena, const Entrants entrants[SIDE_COUNT],
                                const char *const labels[SIDE_COUNT])
{
    const bool with_backend =
        backends_matter(arena, &entrants[SIDE_OLD]) || backends_matter(arena, &entrants[SIDE_NEW]);
    Fixtures fixtures = {0};
    Names subjects = names_new(arena);
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        LIST_EACH (each, entrants[side]) {
            Entrant entrant = *each;
            entrant.name = unlabelled(arena, entrant.name, labels[side]);
            const char *subject = subject_of(arena, &entrant, with_backend);
            const size_t number = names_add(&subjects, subject);
            if (number >= fixtures.count) {
                LIST_PUSH(arena, fixtures, (Fixture){.subject = *subject ? subject : NULL});
            }
            LIST_PUSH(arena, fixtures.items[number].sides[side], entrant);
        }
    }
    return fixtures;
}

static bool any_meet(const Fixtures *fixtures)
{
    LIST_EACH (fixture, *fixtures) {
        if (fixture->sides[SIDE_OLD].count > 0 && fixture->sides[SIDE_NEW].count > 0) {
            return true;
        }
    }
    return false;
}

typedef const char *Trait(Arena *arena, const Entrant *entrant);

static const char *own_name(Arena *arena, const Entrant *entrant)
{
    return entrant_is_numeric(entrant) ? NULL : arena_strdup(arena, entrant->name);
}

static const char *file_name(Arena *arena, const Entrant *entrant)
{
    char *name = arena_take(arena, g_filename_display_basename(entrant->file));
    char *dot = strrchr(name, '.');
    return dot && dot > name ? arena_strndup(arena, name, (size_t)(dot - name)) : name;
}

/* As it was typed, so that a picture does not depend on where its repository lies. */
static const char *folder_name(Arena *arena, const Entrant *entrant)
{
    const char *folder = path_parent(arena, entrant->file);
    const char *name = arena_take(arena, g_filename_display_basename(folder));
    return name[strspn(name, "./")] ? name : NULL;
}

/* NULL unless the whole side has it in common. */
static const char *shared(Arena *arena, const Entrants *entrants, Trait *trait)
{
    const char *first = trait(arena, entrants->items);
    LIST_EACH (entrant, *entrants) {
        if (!text_equal(trait(arena, entrant), first)) {
            return NULL;
        }
    }
    return first;
}

/* By the first thing that tells them apart. Both stay NULL if nothing does. */
static void name_sides(Arena *arena, const Entrants entrants[SIDE_COUNT],
                       const char *names[SIDE_COUNT])
{
    static Trait *const traits[] = {own_name, file_name, folder_name};
    for (size_t i = 0; i < G_N_ELEMENTS(traits) && !names[SIDE_OLD]; i++) {
        const char *before = shared(arena, &entrants[SIDE_OLD], traits[i]);
        const char *after = shared(arena, &entrants[SIDE_NEW], traits[i]);
        if (before && after && !text_equal(before, after)) {
            names[SIDE_OLD] = before;
            names[SIDE_NEW] = after;
        }
    }
}

Fixtures sides_match(Arena *arena, const Entrants entrants[SIDE_COUNT], const Strings *labels)
{
    Fixture whole = {.sides = {entrants[SIDE_OLD], entrants[SIDE_NEW]}};
    if (labels->count == SIDE_COUNT && !text_equal(labels->items[0], labels->items[1])) {
        memcpy(whole.names, labels->items, sizeof whole.names);
    }
    Fixtures fixtures = group_namesakes(arena, entrants, whole.names);
    const bool is_one_sided = entrants[SIDE_OLD].count == 0 || entrants[SIDE_NEW].count == 0;
    if (!is_one_sided) {
        name_sides(arena, entrants, whole.names);
    }
    if (is_one_sided || any_meet(&fixtures)) {
        LIST_EACH (fixture, fixtures) {
            memcpy(fixture->names, whole.names, sizeof whole.names);
        }
        return fixtures;
    }
    const bool is_one_subject =
        fixtures.count == SIDE_COUNT || is_named_after_file(entrants[SIDE_NEW].items);
    LIST_CLEAR(fixtures);
    if (is_one_subject) {
        LIST_PUSH(arena, fixtures, whole);
    }
    return fixtures;
}
