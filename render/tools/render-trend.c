#include "cli/chart_tool.h"

static const About about = {
    .name = "render-trend",
    .usage = "HISTORY... [-o FILE]... [OPTION]...",
    .purpose = "Draws each result over commits, and marks the commits that changed it. It takes a\n"
               "history, a data.js, a table with commits or dates, or reports of several runs.",
    .examples = "  render-trend history.jsonl\n"
                "  render-trend dev/bench/data.js --last 100 --top 6 -o trend.png\n"
                "  render-trend nightly/ --since 2026-01-01 --filter parse\n",
};

int main(int argc, char **argv)
{
    return (int)chart_tool_run(&about, &trend_view, argc, argv);
}
