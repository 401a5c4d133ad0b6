// The baseline for a power sweep: the program built natively, forked at its checkpoint once for each NVM
// store, and run to its end. Link it with a program of bench/campaigns, compiled with -DBRUTE_FORCE.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_STORES = 1 << 20 };

typedef struct {
  void* address;
  size_t size;
  uint64_t value;
} Store;

static struct Window {
  size_t count;
  Store stores[MAX_STORES];
}* window;

int logsStores;
static int isFaulty;

void logStore(void* address, size_t size) {
  if (window->count == MAX_STORES)
    abort();
  Store* store = &window->stores[window->count++];
  *store = (Store){address, size, 0};
  memcpy(&store->value, address, size);
}

// Waits for the child, and returns 1 in it.
static int inChild(void) {
  const pid_t child = fork();
  if (child < 0)
    abort();
  if (child > 0)
    waitpid(child, NULL, 0);
  return child == 0;
}

void checkpoint(void) {
  if (isFaulty)
    return;
  if (logsStores)
    _exit(0);
  // A first child runs the window to learn its stores. Each of the others finds NVM as a failure would leave
  // it.
  window->count = 0;
  logsStores = inChild();
  for (size_t stores = 1; !logsStores && stores <= window->count; stores++) {
    if (inChild()) {
      for (size_t i = 0; i < stores; i++)
        memcpy(window->stores[i].address, &window->stores[i].value, window->stores[i].size);
      isFaulty = 1;
      return;
    }
  }
}

// Until the first checkpoint, a failure goes back to the start.
__attribute__((constructor)) static void begin(void) {
  window = mmap(NULL, sizeof *window, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (window == MAP_FAILED)
    abort();
  checkpoint();
}
