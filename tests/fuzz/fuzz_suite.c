/* Suites and audit manifests, and so YAML: each is refused with an error, or read without one. */
#include "fuzz.h"

#include "run/audit/audit_file.h"
#include "run/suite/suite_part.h"

void fuzz(Arena *arena, Bytes input)
{
    const Source *source = source_decode(arena, "input.yaml", input, diagnostics_new(arena));
    if (!source) {
        return;
    }
    Diagnostics *diagnostics = diagnostics_new(arena);
    const SuiteFile *suite = suite_file_read(arena, source, diagnostics);
    PROMISE((suite == NULL) == (diagnostics_errors(diagnostics) > 0));
    if (suite) {
        const SuitePart *part = suite_part_new(arena, suite, &(Strings){0}, NULL, diagnostics);
        PROMISE(part && suite_part_describe(arena, part).count >= suite->tasks.count);
    }
    fuzz_print(diagnostics);

    diagnostics = diagnostics_new(arena);
    const AuditFile *audit = audit_file_read(arena, source, diagnostics);
    PROMISE((audit == NULL) == (diagnostics_errors(diagnostics) > 0));
    fuzz_print(diagnostics);
}
