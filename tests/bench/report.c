#include "report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void must(octo_status status)
{
    if (status != OCTO_OK) {
        fprintf(stderr, "bench: %s\n", octo_status_message(status));
        exit(EXIT_FAILURE);
    }
}

void *must_allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    must(block ? OCTO_OK : OCTO_ERROR_OUT_OF_MEMORY);
    return block;
}

bool report_wants(const report *results, const table *of, const char *name)
{
    char path[2 * NAME_SIZE];
    snprintf(path, sizeof path, "%s/%s/", of->name, name);
    bool is_wanted = results->filter_count == 0;
    for (size_t i = 0; i < results->filter_count; i++) {
        is_wanted |= strstr(path, results->filters[i]) != NULL;
    }
    return is_wanted;
}

static int width_of(const char *column)
{
    return strlen(column) < 7 ? 9 : (int)strlen(column) + 2;
}

static void print_heading(const table *of)
{
    printf("\n%s\n%-28s", of->title, of->name);
    for (size_t i = 0; i < MOST_COLUMNS && of->columns[i]; i++) {
        printf("%*s", width_of(of->columns[i]), of->columns[i]);
    }
    printf("\n");
}

void report_row(report *results, const table *of, const char *name, const double values[MOST_COLUMNS])
{
    must(results->row_count < MOST_ROWS ? OCTO_OK : OCTO_ERROR_BUFFER_TOO_SMALL);
    if (results->row_count == 0 || results->rows[results->row_count - 1].of != of) {
        print_heading(of);
    }
    table_row *line = &results->rows[results->row_count++];
    line->of = of;
    snprintf(line->name, sizeof line->name, "%s", name);
    memcpy(line->values, values, sizeof line->values);

    bool is_missed = false;
    printf("%-28s", name);
    for (size_t i = 0; i < MOST_COLUMNS && of->columns[i]; i++) {
        if (isnan(values[i])) {
            printf("%*s", width_of(of->columns[i]), "-");
        } else {
            printf(values[i] >= 100 ? "%*.0f" : "%*.3g", width_of(of->columns[i]), values[i]);
        }
        is_missed |= i > 0 && strstr(of->columns[i], "target") && values[i - 1] > values[i];
    }
    printf("%s\n", is_missed ? "  missed" : "");
    fflush(stdout);
}

double row_value(const table_row *line, const char *column)
{
    for (size_t i = 0; i < MOST_COLUMNS && line->of->columns[i]; i++) {
        if (strcmp(line->of->columns[i], column) == 0) {
            return line->values[i];
        }
    }
    return NAN;
}

/* Every string here is the benchmark's own, so none needs escaping. */
void write_json(const report *results, const char *peer, const char *instruction_set, FILE *file)
{
    fprintf(file, "{\"peer\": \"%s\", \"instruction_set\": \"%s\", \"rows\": [", peer, instruction_set);
    for (const table_row *line = results->rows; line < results->rows + results->row_count; line++) {
        fprintf(file, "%s\n  {\"table\": \"%s\", \"name\": \"%s\"", line == results->rows ? "" : ",", line->of->name,
                line->name);
        for (size_t i = 0; i < MOST_COLUMNS && line->of->columns[i]; i++) {
            if (isfinite(line->values[i])) {
                fprintf(file, ", \"%s\": %.6g", line->of->columns[i], line->values[i]);
            }
        }
        fprintf(file, "}");
    }
    fprintf(file, "\n]}\n");
}
