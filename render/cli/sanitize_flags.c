#include "cli/sanitize_flags.h"

void sanitize_flags_add(Tool *tool, SanitizeOptions *options)
{
    const Option flags[] = {
        {"root", "DIR", "make paths under this folder relative; repeatable", OPTION_TEXTS,
         .texts = &options->roots},
        {"redact", "TEXT", "also replace this word or phrase; repeatable", OPTION_TEXTS,
         .texts = &options->redactions},
        {"keep", "WORD", "leave this name or address as it is; repeatable", OPTION_TEXTS,
         .texts = &options->kept},
    };
    OPTIONS_ADD(tool->arena, &tool->options, flags);
}

bool sanitize_flags_check(const Tool *tool, const SanitizeOptions *options)
{
    if (strings_contain(&options->roots, "") || strings_contain(&options->redactions, "") ||
        strings_contain(&options->kept, "")) {
        return tool_refuse(tool, "--root, --redact and --keep cannot be empty");
    }
    LIST_EACH (kept, options->kept) {
        LIST_EACH (redaction, options->redactions) {
            if (g_ascii_strcasecmp(*kept, *redaction) == 0) {
                return tool_refuse(tool, "--keep and --redact cannot name the same word");
            }
        }
    }
    return true;
}
