#include "bundle/verify.h"
#include "tools/progress_line.h"

static const About about = {
    .name = "report-verify",
    .usage = "DIR|ARCHIVE... [OPTION]...",
    .purpose =
        "Checks a bundle from report-publish. Names every changed, missing and extra file,\n"
        "validates the reports again, checks the artifacts against them, and looks for leaks.",
    .examples = "  report-verify release/\n"
                "  report-verify release.tar.gz\n",
};

static void verify(Tool *tool, const char *bundle)
{
    const Inspection inspection = {tool->arena, bundle, tool->max_input, progress_line(tool),
                                   tool->diagnostics};
    const size_t errors = diagnostics_errors(tool->diagnostics);
    BundleContents contents;
    const Verified verified = bundle_contents_read(&inspection, &contents)
                                  ? verify_bundle(&inspection, &contents)
                                  : (Verified){0};
    inspection.progress(NULL, 0, 0);
    if (diagnostics_errors(tool->diagnostics) == errors && tool->message_format == MESSAGES_TEXT) {
        tool_say(tool, "%s: %zu files intact, %zu report%s valid, %zu artifact%s checked, %s",
                 bundle, verified.files, verified.reports, text_plural(verified.reports),
                 verified.artifacts, text_plural(verified.artifacts),
                 verified.has_newer_leaks ? "but newer rules find a leak" : "no leak found");
    }
}

int main(int argc, char **argv)
{
    Tool *tool = tool_new(&about);
    const Option options[] = {
        {"format", MESSAGE_FORMAT_CHOICES, "how faults are listed", OPTION_CHOICE,
         .choice = &tool->message_format},
    };
    OPTIONS_ADD(tool->arena, &tool->options, options);
    if (tool_parse(tool, argc, argv)) {
        LIST_EACH (bundle, tool->inputs) {
            verify(tool, *bundle);
        }
    }
    return (int)tool_finish(tool);
}
