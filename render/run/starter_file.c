#include "run/starter_file.h"

#include "base/atomic_write.h"
#include "run/json_values.h"
#include "syntax/yaml.h"

bool starter_file_is_free(const char *path, Diagnostics *diagnostics)
{
    const bool is_free = text_equal(path, "-") || !g_file_test(path, G_FILE_TEST_EXISTS);
    if (!is_free) {
        diagnostics_report(diagnostics, path, RULE_USAGE,
                           "--init does not overwrite; remove the file, or name another");
    }
    return is_free;
}

bool starter_file_write(Arena *arena, const char *path, const char *yaml, Diagnostics *diagnostics)
{
    Output output = {.path = path, .content = bytes_of_text(yaml)};
    if (text_has_suffix(path, ".json")) {
        const Document *document =
            yaml_parse(arena, source_decode(arena, path, output.content, diagnostics), diagnostics);
        if (!document) {
            return false;
        }
        output.content = json_file_content(arena, document->root);
    }
    return atomic_write(&(Outputs){&output, .count = 1}, diagnostics);
}
