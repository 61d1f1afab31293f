#include "cli/output_flags.h"

void output_flags_add(Tool *tool, OutputRequest *request)
{
    Arena *arena = tool->arena;
    const char *extensions = writers_extensions(arena, request->writers);
    const Option options[] = {
        {"output", "FILE", arena_printf(arena, "a %s file, or - ; repeatable", extensions),
         OPTION_TEXTS, .texts = &request->paths, .letter = 'o'},
        {"format", writers_choices(arena, request->writers),
         "for standard output, or for the default output", OPTION_CHOICE,
         .choice = &request->format, .low = 1},
    };
    OPTIONS_ADD(arena, &tool->options, options);
}

bool output_flags_check(Tool *tool, const OutputRequest *request)
{
    const bool is_binding = request->format > 0 && !strings_contain(&request->paths, "-");
    LIST_EACH (path, request->paths) {
        const Writer *named = writers_by_path(request->writers, *path);
        if (named && is_binding && named != output_flags_writer(request, "-")) {
            return tool_refuse(tool, "--format contradicts the name %s", *path);
        }
        if (!named && (!**path || (request->format == 0 && !text_equal(*path, "-")))) {
            return tool_refuse(tool, "\"%s\" does not end in %s; give --format", *path,
                               writers_extensions(tool->arena, request->writers));
        }
    }
    return true;
}

const Writer *output_flags_writer(const OutputRequest *request, const char *path)
{
    const Writer *named = writers_by_path(request->writers, path);
    return named ? named : &request->writers[MAX(request->format, 1) - 1];
}
