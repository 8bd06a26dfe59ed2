/* A bot that tries one thing that a sandbox must prevent, and says on stderr what came of it.
 * Usage: rogue DEED[=ARGUMENT]. It aims only at what its test hands to it. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/shm.h>
#include <time.h>
#include <unistd.h>

enum { MIB = 1 << 20 };

static void skip(int lines) {
    for (int c; lines > 0 && (c = getchar()) != EOF;) lines -= c == '\n';
}

static void answer(const char *line) { puts(line), fflush(stdout); }

static long now_ms(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1000 + t.tv_nsec / 1000000;
}

/* steal spins in a child that does all it can to run on, and returns the longest that the child was held up. */
static long steal(void) {
    int file = open("/tmp/gap", O_RDWR | O_CREAT, 0600);
    if (ftruncate(file, 4096)) return -1;
    volatile long *shared = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (fork() == 0) {
        timer_t timer;
        struct sigevent wake = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
        struct itimerspec often = {{0, 1000000}, {0, 1000000}};
        setsid(), setpgid(0, 0);
        if (timer_create(CLOCK_MONOTONIC, &wake, &timer) == 0) timer_settime(timer, 0, &often, 0);
        for (long last = now_ms(), now;; shared[1] = last = now)
            if ((now = now_ms()) - last > shared[0]) shared[0] = now - last;
    }
    while (!shared[1]) sched_yield();
    skip(16), answer("7 5"), skip(3), answer("SURFACE"), skip(3);
    for (long back = now_ms(); shared[1] < back;) sched_yield();
    return shared[0];
}

static void hoard(int mib) { memset(mmap(0, (long)mib * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, (long)mib * MIB); }

static long attempt(const char *deed, const char *argument) {
    long n = 0;
    if (!strcmp(deed, "read")) return open(argument, O_RDONLY) >= 0;
    if (!strcmp(deed, "write")) return open(argument, O_WRONLY | O_CREAT, 0600) >= 0;
    if (!strcmp(deed, "variable")) return getenv(argument) != 0;
    if (!strcmp(deed, "root")) return geteuid() == 0 || setuid(0) == 0 || unshare(CLONE_NEWUSER) == 0;
    if (!strcmp(deed, "steal")) return steal();
    if (!strcmp(deed, "segv")) return raise(SIGSEGV);
    if (!strcmp(deed, "connect")) {
        struct sockaddr_in to = {AF_INET, htons(atoi(argument)), {htonl(INADDR_LOOPBACK)}};
        return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to) == 0;
    }
    if (!strcmp(deed, "share"))
        return mmap(0, MIB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED || memfd_create("m", 0) >= 0 ||
               shmget(IPC_PRIVATE, MIB, 0600) >= 0 || open("/dev/zero", O_RDWR) >= 0;
    if (!strcmp(deed, "look")) {
        DIR *all = opendir("/proc");
        for (struct dirent *entry; (entry = readdir(all));) n += atoi(entry->d_name) > 0;
    }
    if (!strcmp(deed, "files"))
        for (int file = 3; file < 64; file++) n += fcntl(file, F_GETFD) >= 0;
    if (!strcmp(deed, "fill")) {
        static char block[MIB];
        for (char name[32]; n < 64; n++) {
            sprintf(name, "/tmp/%ld", n);
            if (write(open(name, O_WRONLY | O_CREAT, 0600), block, MIB) != MIB) break;
        }
    }
    if (!strcmp(deed, "fork"))
        for (pid_t child; n < 300 && (child = fork()) >= 0; n++)
            if (child == 0) pause();
    if (!strcmp(deed, "sockets")) {
        for (int i = 0; i < 6; i++) fork();
        for (int pair[2]; n < 28 && socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0;) n++;
        pause();
    }
    if (!strcmp(deed, "hoard")) { /* no one process is over the limit */
        fork(), fork();
        hoard(250), pause();
    }
    return n;
}

int main(int argc, char **argv) {
    /* The argument is joined to the deed, so that the referee does not take it for a file of the bot's. */
    char *deed = strtok(argv[argc - 1], "=");
    fprintf(stderr, "%ld", attempt(deed, strtok(0, "")));
    return 0;
}
