#include "cli/chart_tool.h"

static const About about = {
    .name = "render-live",
    .usage = "INPUT... [-o FILE]... [OPTION]...",
    .purpose =
        "Draws a score bar for each subject, over the tasks that it attempted. A subject that\n"
        "attempted nothing has no score and no bar.",
    .examples =
        "  render-live results/published/*.json\n"
        "  render-live results/published --tasks tasks.json --highlight heron -o live.png\n",
};

int main(int argc, char **argv)
{
    return (int)chart_tool_run(&about, &live_view, argc, argv);
}
