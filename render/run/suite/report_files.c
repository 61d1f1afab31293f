#include "run/suite/report_files.h"

#include "base/atomic_write.h"
#include "base/platform.h"
#include "base/timestamp.h"
#include "run/json_values.h"
#include "sanitize/sanitize.h"

#include <sys/utsname.h>

json_t *report_environment(Arena *arena)
{
    struct utsname system = {0};
    uname(&system);
    return json_pack("{ss* ss* ss* si}", "platform", system.sysname, "machine", system.machine,
                     "cpu", platform_processor(arena), "cores", (int)g_get_num_processors());
}

const char *report_time(Arena *arena)
{
    const char *format = "%Y-%m-%dT%H:%M:%SZ";
    const Timestamp now = {g_get_real_time() / G_USEC_PER_SEC};
    return timestamp_format(arena, timestamp_of_output(timestamp_format(arena, now, format)),
                            format);
}

bool report_files_write(Arena *arena, const ReportFiles *files, Diagnostics *diagnostics)
{
    Sources sources = {0};
    LIST_EACH (file, *files) {
        const Bytes content = json_file_content(arena, file->content);
        LIST_PUSH(arena, sources, source_decode(arena, file->path, content, diagnostics));
    }
    const Sanitizer *sanitizer =
        sanitizer_new(arena, ARENA_NEW(arena, SanitizeOptions), &sources, diagnostics);
    if (!sanitizer) {
        return false;
    }
    Outputs outputs = {0};
    LIST_EACH (source, sources) {
        LIST_PUSH(
            arena, outputs,
            (Output){.path = (*source)->name, .content = sanitize_source(sanitizer, *source)});
    }
    return atomic_write(&outputs, diagnostics);
}
