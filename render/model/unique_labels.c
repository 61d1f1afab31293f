#include "model/unique_labels.h"

#include "base/names.h"
#include "base/path.h"
#include "base/text.h"

void identity_add_file(Arena *arena, Identity *identity, const char *file)
{
    const char *folder = path_parent(arena, file);
    LIST_PUSH(arena, identity->traits, arena_take(arena, g_path_get_basename(file)));
    const char *name = arena_take(arena, g_path_get_basename(folder));
    LIST_PUSH(arena, identity->traits, text_equal(name, ".") ? NULL : name);
}

static const char *extended(Arena *arena, const char *qualifier, const Identity *identity,
                            size_t trait)
{
    if (trait >= identity->traits.count || text_is_empty(identity->traits.items[trait])) {
        return qualifier;
    }
    return arena_printf(arena, "%s%s%s", qualifier, *qualifier ? ", " : "",
                        identity->traits.items[trait]);
}

/* Takes each trait that splits the group further, until all are apart or none is left. */
static void qualify(Arena *arena, const Identities *identities, const Indices *group,
                    const char **qualifiers)
{
    size_t trait_count = 0;
    LIST_EACH (member, *group) {
        trait_count = MAX(trait_count, identities->items[*member].traits.count);
    }
    size_t distinct = 1;
    for (size_t trait = 0; trait < trait_count && distinct < group->count; trait++) {
        Names trial = names_new(arena);
        LIST_EACH (member, *group) {
            names_add(&trial,
                      extended(arena, qualifiers[*member], &identities->items[*member], trait));
        }
        if (trial.list.count <= distinct) {
            continue;
        }
        distinct = trial.list.count;
        LIST_EACH (member, *group) {
            qualifiers[*member] =
                extended(arena, qualifiers[*member], &identities->items[*member], trait);
        }
    }
}

Strings unique_labels(Arena *arena, const Identities *identities)
{
    Names names = names_new(arena);
    LIST_PLAN(arena, names.list, identities->count);
    LIST_EACH (identity, *identities) {
        names_add(&names, identity->name);
    }
    if (names.list.count == identities->count) {
        hash_index_release(&names.index);
        return names.list;
    }
    Indices *groups = ARENA_ARRAY(arena, Indices, identities->count);
    const char **qualifiers = ARENA_ARRAY(arena, const char *, identities->count);
    for (size_t i = 0; i < identities->count; i++) {
        Indices *group = &groups[names_add(&names, identities->items[i].name)];
        LIST_PUSH(arena, *group, i);
        qualifiers[i] = "";
    }
    for (size_t i = 0; i < names.list.count; i++) {
        qualify(arena, identities, &groups[i], qualifiers);
    }

    Names labels = names_new(arena);
    for (size_t i = 0; i < identities->count; i++) {
        const char *name = identities->items[i].name;
        names_add_numbered(
            &labels, *qualifiers[i] ? arena_printf(arena, "%s (%s)", name, qualifiers[i]) : name);
    }
    return labels.list;
}
