#include "cli/chart_tool.h"

static const About about = {
    .name = "render-scatter",
    .usage = "INPUT... --x METRIC --y METRIC [-o FILE]... [OPTION]...",
    .purpose = "Draws one metric against another: a labelled point for each subject, and the\n"
               "frontier of those that nothing beats on both.",
    .examples =
        "  render-scatter models.csv --x cost --y accuracy\n"
        "  render-scatter bench.txt --x B/op --y ns/op --highlight BenchmarkParse -o plot.png\n",
};

int main(int argc, char **argv)
{
    return (int)chart_tool_run(&about, &scatter_view, argc, argv);
}
