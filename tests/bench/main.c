#include "benches.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: bench [--json FILE] [--plot FILE.svg] [FILTER...]\n"
    "Measures Octopick beside Embree. With filters, such as picks/ or crowd-1000/, it runs only\n"
    "the rows whose TABLE/NAME/ contains one of them.\n";

/* Opens the files first, so that a bad path does not cost a whole run. */
static FILE *open_output(const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file) {
        fprintf(stderr, "bench: cannot write %s: %s\n", path, strerror(errno));
        exit(EXIT_FAILURE);
    }
    return file;
}

static bool close_output(FILE *file)
{
    if (file && fclose(file) != 0) {
        fprintf(stderr, "bench: cannot write the results: %s\n", strerror(errno));
        return false;
    }
    return true;
}

static const char *instruction_set_in_use(void)
{
    octo_scene *scene = NULL;
    octo_scene_stats stats;
    must(octo_scene_create(NULL, &scene));
    must(octo_scene_get_stats(scene, &stats));
    octo_scene_destroy(scene);
    return octo_instruction_set_name(stats.instruction_set);
}

static bool run_all(report *results, FILE *json, FILE *plot)
{
    printf("Octopick (%s) beside %s. A ratio is the first time over the second.\n", instruction_set_in_use(),
           peer_name());
    bench_picks(results);
    bench_builds(results);
    bench_storages(results);
    bench_edits(results);
    bench_skins(results);
    bench_scans(results);
    bench_queries(results);
    bench_proximity(results);
    bench_regions(results);
    bench_cliffs(results);
    bench_manager(results);
    bench_threads(results);
    if (json) {
        write_json(results, peer_name(), instruction_set_in_use(), json);
    }
    if (plot) {
        write_plot(results, peer_name(), plot);
    }
    if (results->row_count == 0) {
        fputs("bench: no row matches the filters\n", stderr);
    }
    if (results->has_disagreement) {
        fputs("bench: the two libraries disagree on more than one ray in a thousand\n", stderr);
    }
    return results->row_count > 0 && !results->has_disagreement;
}

int main(int argc, char **argv)
{
    static report results;
    const char *json_path = NULL;
    const char *plot_path = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0 && i + 1 < argc) {
            json_path = argv[++i];
        } else if (strcmp(argv[i], "--plot") == 0 && i + 1 < argc) {
            plot_path = argv[++i];
        } else if (argv[i][0] == '-') {
            const bool is_help = strcmp(argv[i], "--help") == 0;
            fputs(usage, is_help ? stdout : stderr);
            return is_help ? EXIT_SUCCESS : EXIT_FAILURE;
        } else {
            argv[1 + results.filter_count++] = argv[i];
        }
    }
    results.filters = argv + 1;
    FILE *json = json_path ? open_output(json_path) : NULL;
    FILE *plot = plot_path ? open_output(plot_path) : NULL;
    bool is_ok = run_all(&results, json, plot);
    is_ok &= close_output(json);
    is_ok &= close_output(plot);
    return is_ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
