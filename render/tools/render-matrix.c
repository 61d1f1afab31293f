#include "cli/chart_tool.h"

static const About about = {
    .name = "render-matrix",
    .usage = "INPUT... [-o FILE]... [OPTION]...",
    .purpose =
        "Draws a cell for each task and subject, with its status. A task that a report lacks\n"
        "is not run, never zero.",
    .examples =
        "  render-matrix results/published/*.json\n"
        "  render-matrix results/published --tasks tasks.json -o matrix.svg -o matrix.pdf\n",
};

int main(int argc, char **argv)
{
    return (int)chart_tool_run(&about, &matrix_view, argc, argv);
}
