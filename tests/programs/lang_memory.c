// The memory intrinsics, at every small length and overlap, and the heap.
#include "check.h"
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES = 20 };
static uint8_t storage[BYTES];

static uint8_t* numbered(void) {
  for (int i = 0; i < BYTES; i++)
    storage[i] = (uint8_t)i;
  return OPAQUE(uint8_t*, storage);
}

// Whether the bytes are still numbered, but for a run that counts from `first` by `step`.
static int holdsRun(int start, int length, int first, int step) {
  for (int i = 0; i < BYTES; i++)
    if (storage[i] != (i >= start && i < start + length ? first + (i - start) * step : i))
      return 0;
  return 1;
}

static int intrinsics(int length) {
  uint8_t* bytes = numbered();
  CHECK(memcpy(bytes + 1, bytes + 10, length) == bytes + 1 && holdsRun(1, length, 10, 1));
  bytes = numbered();
  CHECK(memmove(bytes + 3, bytes + 2, length) == bytes + 3 && holdsRun(3, length, 2, 1));
  bytes = numbered();
  CHECK(memmove(bytes + 2, bytes + 5, length) == bytes + 2 && holdsRun(2, length, 5, 1));
  bytes = numbered();
  CHECK(memset(bytes + 3, OPAQUE(int, 0x1ab), length) == bytes + 3 && holdsRun(3, length, 0xab, 0));
  return 0;
}

static int fixedLengths(void) {
  uint8_t* bytes = numbered();
  __builtin_memcpy_inline(bytes, bytes + 9, 7);
  CHECK(holdsRun(0, 7, 9, 1));
  __builtin_memset_inline(numbered() + 1, 77, 13);
  CHECK(holdsRun(1, 13, 77, 0));
  uint32_t word;
  memcpy(&word, numbered() + 1, sizeof word);
  CHECK(word == 0x04030201);

  int zeroed[40] = {0}, copied[6] = {1, 2, 3, 4, 5, 6};
  CHECK(OPAQUE(int*, zeroed)[39] == 0 && OPAQUE(int*, copied)[5] == 6);

  void* (*volatile move)(void*, const void*, size_t) = memmove;
  bytes = numbered();
  CHECK(move(bytes + 1, bytes, 17) == bytes + 1 && holdsRun(1, 17, 0, 1));
  return 0;
}

static int heap(void) {
  int64_t* volatile numbers = malloc(2 * sizeof *numbers);
  char* volatile zeroed = calloc(5, 3);
  CHECK(numbers != NULL && zeroed != NULL);
  numbers[1] = -5000000000;
  numbers = realloc(numbers, 20 * sizeof *numbers);
  CHECK(numbers != NULL);
  numbers[19] = -1;
  CHECK(numbers[1] == -5000000000 && zeroed[0] == 0 && zeroed[14] == 0);
  free(numbers);
  free(zeroed);
  return 0;
}

int main(void) {
  for (volatile int length = 0; length <= 9; length++)
    RUN(intrinsics(length));
  RUN(fixedLengths());
  return heap();
}
