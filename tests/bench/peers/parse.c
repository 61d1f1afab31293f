/* usage: bare-parse json|jsonl|yaml FILE: parses the file with its library, and does no more. */
#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

static bool parse_json_lines(FILE *file)
{
    char *line = NULL;
    size_t capacity = 0;
    bool is_valid = true;
    while (is_valid && getline(&line, &capacity, file) > 0) {
        json_t *value = json_loads(line, 0, NULL);
        is_valid = value != NULL;
        json_decref(value);
    }
    free(line);
    return is_valid;
}

static bool parse_yaml(FILE *file)
{
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_file(&parser, file);
    yaml_event_t event;
    bool has_ended = false;
    while (!has_ended && yaml_parser_parse(&parser, &event)) {
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return has_ended;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        return 2;
    }
    if (strcmp(argv[1], "json") == 0) {
        return json_load_file(argv[2], 0, NULL) ? 0 : 1;
    }
    FILE *file = fopen(argv[2], "r");
    if (!file) {
        return 2;
    }
    return (strcmp(argv[1], "yaml") == 0 ? parse_yaml(file) : parse_json_lines(file)) ? 0 : 1;
}
