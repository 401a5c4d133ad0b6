#include "libc_check.h"

#include <errno.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static int isFilled(const unsigned char* bytes, size_t size, unsigned char value) {
  while (size != 0 && bytes[size - 1] == value)
    --size;
  return size == 0;
}

static int refusals(void) {
  errno = 0;
  CHECK(!REAL(malloc)(SIZE_MAX) && errno == ENOMEM && !REAL(malloc)(SIZE_MAX - 40));
  CHECK(!REAL(calloc)(SIZE_MAX / 2 + 2, 2) && !REAL(aligned_alloc)(64, SIZE_MAX - 70));
  CHECK(!REAL(aligned_alloc)(24, 48) && errno == EINVAL);
  char* kept = REAL(malloc)(4);
  memcpy(kept, "abc", 4);
  CHECK(!REAL(realloc)(kept, SIZE_MAX - 40) && strcmp(kept, "abc") == 0);
  CHECK(!REAL(realloc)(kept, 0));
  REAL(free)(NULL);
  return 0;
}

static int reuse(void) {
  char *a = REAL(malloc)(40), *b = REAL(malloc)(40), *c = REAL(malloc)(40), *guard = REAL(malloc)(0);
  CHECK(a && b && c && guard);
  REAL(free)(a);
  REAL(free)(c);
  REAL(free)(b);
  CHECK(REAL(malloc)(120) == a);
  CHECK(REAL(realloc)(a, 8) == a && REAL(realloc)(a, 100) == a);
  CHECK(REAL(realloc)(guard, 200) == guard);
  REAL(free)(guard);
  REAL(free)(a);
  return 0;
}

// Random calls. Each block keeps its own fill, which an overlap or a misplaced header would damage.
static int churn(void) {
  unsigned char* blocks[12] = {0};
  size_t sizes[COUNT(blocks)] = {0};
  uint32_t state = 7;
  for (int round = 0; round < 400; ++round) {
    state = state * 1664525 + 1013904223;
    const unsigned slot = (state >> 24) % COUNT(blocks), action = (state >> 20) % 5;
    size_t size = (state >> 8) % 70 + 1, alignment = _Alignof(max_align_t);
    CHECK(isFilled(blocks[slot], sizes[slot], slot + 1));
    if (action == 0) {
      blocks[slot] = REAL(realloc)(blocks[slot], size);
      CHECK(blocks[slot] && isFilled(blocks[slot], size < sizes[slot] ? size : sizes[slot], slot + 1));
    } else {
      REAL(free)(blocks[slot]);
      if (action == 1) {
        blocks[slot] = REAL(malloc)(size);
      } else if (action == 2) {
        blocks[slot] = REAL(calloc)(size, 1);
        CHECK(blocks[slot] && isFilled(blocks[slot], size, 0));
      } else if (action == 3) {
        alignment = 4u << (state >> 16) % 5;
        blocks[slot] = REAL(aligned_alloc)(alignment, size);
      } else {
        blocks[slot] = NULL;
        sizes[slot] = 0;
        continue;
      }
    }
    CHECK(blocks[slot] && (uintptr_t)blocks[slot] % alignment == 0);
    memset(blocks[slot], slot + 1, sizes[slot] = size);
  }
  for (unsigned slot = 0; slot < COUNT(blocks); ++slot)
    REAL(free)(blocks[slot]);
  return 0;
}

int main(void) {
  void* first = REAL(malloc)(1);
  REAL(free)(first);
  RUN(refusals());
  RUN(reuse());
  RUN(churn());

  void* aligned = NULL;
  CHECK(REAL(posix_memalign)(&aligned, 3, 8) == EINVAL && !aligned);
  CHECK(REAL(posix_memalign)(&aligned, 32, 8) == 0 && (uintptr_t)aligned % 32 == 0);
  REAL(free)(aligned);

  // Nothing was lost: the heap is empty again.
  CHECK(REAL(malloc)(1000) == first);
  return 0;
}
