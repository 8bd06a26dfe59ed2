/* A bot that spends a set time on every turn and then surfaces.   Usage: burner cpu|sleep MILLISECONDS */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static double cpu_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static void skip_lines(int count) {
    char line[512];
    while (count-- > 0)
        if (!fgets(line, sizeof line, stdin)) exit(0);
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    int ms = atoi(argv[2]);
    skip_lines(16);
    puts("7 5"); /* water on seed 1337 */
    for (;;) {
        fflush(stdout);
        skip_lines(3);
        if (strcmp(argv[1], "sleep") == 0)
            usleep(ms * 1000);
        else
            for (double end = cpu_ms() + ms; cpu_ms() < end;)
                for (volatile int i = 0; i < 10000; i++) {}
        puts("SURFACE");
    }
}
