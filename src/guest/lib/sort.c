// qsort is a heapsort: n log n on every input, in a fixed and small stack.
#include <stdint.h>
#include <stdlib.h>

typedef int (*Comparison)(const void*, const void*);

#define SWAP_AS(T, a, b, size)                                                                               \
  for (size_t i = 0; i < (size); i += sizeof(T)) {                                                           \
    const T held = *(T*)((a) + i);                                                                           \
    *(T*)((a) + i) = *(T*)((b) + i);                                                                         \
    *(T*)((b) + i) = held;                                                                                   \
  }

static void swapElements(char* a, char* b, size_t size) {
  if (((uintptr_t)a | (uintptr_t)b | size) % sizeof(unsigned) == 0) {
    SWAP_AS(unsigned, a, b, size)
  } else {
    SWAP_AS(char, a, b, size)
  }
}

static void siftDown(char* elements, size_t parent, size_t count, size_t size, Comparison compare) {
  while (parent < count / 2) {
    size_t child = 2 * parent + 1;
    if (child + 1 < count && compare(elements + child * size, elements + (child + 1) * size) < 0)
      ++child;
    if (compare(elements + parent * size, elements + child * size) >= 0)
      return;
    swapElements(elements + parent * size, elements + child * size, size);
    parent = child;
  }
}

void qsort(void* base, size_t count, size_t size, Comparison compare) {
  char* elements = base;
  for (size_t parent = count / 2; parent-- != 0;)
    siftDown(elements, parent, count, size, compare);
  while (count > 1) {
    --count;
    swapElements(elements, elements + count * size, size);
    siftDown(elements, 0, count, size, compare);
  }
}

void* bsearch(const void* key, const void* base, size_t count, size_t size, Comparison compare) {
  for (size_t low = 0, high = count; low < high;) {
    const size_t middle = low + (high - low) / 2;
    char* element = (char*)base + middle * size;
    const int order = compare(key, element);
    if (order == 0)
      return element;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}
