#include "cli/chart_tool.h"

static const About about = {
    .name = "render-perf",
    .usage = "INPUT... [-o FILE]... [OPTION]...",
    .purpose = "Draws how long each workload took. Repeats give a median and a range; different\n"
               "environments are separate series.",
    .examples = "  render-perf results/published/*.json\n"
                "  render-perf hyperfine.json --baseline 'grep -r' --filter grep\n"
                "  render-perf run-1.json run-2.json run-3.json --axis log -o perf.png\n",
};

int main(int argc, char **argv)
{
    return (int)chart_tool_run(&about, &perf_view, argc, argv);
}
