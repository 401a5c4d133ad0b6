// Variable-length arrays, alloca and over-aligned locals.
#include "check.h"
#include <stdint.h>

static int32_t trace(int n, int32_t matrix[n][n]) {
  int32_t sum = 0;
  for (int i = 0; i < n; i++)
    sum += matrix[i][i];
  return sum;
}

static int arrays(int n) {
  int32_t matrix[n][n];
  for (int row = 0; row < n; row++)
    for (int column = 0; column < n; column++)
      matrix[row][column] = 10 * row + column;
  CHECK(sizeof matrix == 100 && trace(n, OPAQUE(void*, matrix)) == 110);

  // Each pass must give its array back, or the addresses would creep.
  uintptr_t firstAddress = 0;
  for (volatile int pass = 0; pass < 20; pass++) {
    volatile char scratch[n * 10];
    scratch[0] = scratch[n * 10 - 1] = (char)pass;
    uintptr_t address = OPAQUE(uintptr_t, (uintptr_t)scratch);
    if (pass == 0)
      firstAddress = address;
    CHECK(address == firstAddress && scratch[0] == pass);
  }
  CHECK(matrix[0][0] == 0 && matrix[n - 1][n - 1] == 44);
  return 0;
}

// Unlike an array, what alloca gives lasts until the function returns.
static int allocations(int count) {
  volatile char* blocks[8];
  for (int i = 0; i < count; i++) {
    blocks[i] = __builtin_alloca(i + 1);
    for (int j = 0; j <= i; j++)
      blocks[i][j] = (char)i;
  }
  RUN(arrays(OPAQUE(int, 5)));
  for (int i = 0; i < count; i++)
    CHECK(blocks[i][0] == i && blocks[i][i] == i);
  return 0;
}

static int isAligned(const volatile void* pointer, unsigned alignment) {
  return OPAQUE(uintptr_t, (uintptr_t)pointer) % alignment == 0;
}

// The odd-sized array leaves the stack differently aligned at each depth.
static int alignments(int depth) {
  volatile char before = 1;
  _Alignas(64) volatile char line[3] = {2};
  _Alignas(16) volatile int16_t half = 3;
  volatile char odd[2 * depth + 1];
  odd[2 * depth] = 4;
  void* block = __builtin_alloca_with_align(depth + 1, 32 * 8);
  CHECK(isAligned(line, 64) && isAligned(&half, 16) && isAligned(block, 32));
  if (depth > 0)
    RUN(alignments(depth - 1));
  CHECK(before == 1 && line[0] == 2 && half == 3 && odd[2 * depth] == 4);
  return 0;
}

int main(void) {
  RUN(allocations(OPAQUE(int, 8)));
  return alignments(OPAQUE(int, 3));
}
