// Atomic objects too large for an instruction go through the library.
#include "libc_check.h"

#include <stdatomic.h>
#include <stdint.h>

#pragma clang diagnostic ignored "-Watomic-alignment"

typedef struct {
  int32_t values[6];
} Sample;

static _Atomic Sample latest;

// The calls that older versions of clang emit.
uint16_t fetchAdd(uint16_t*, uint16_t, int) __asm__("__atomic_fetch_add_2");
int32_t fetchMin(int32_t*, int32_t, int) __asm__("__atomic_fetch_min_4");
_Bool compareExchange(uint64_t*, uint64_t*, uint64_t, int, int) __asm__("__atomic_compare_exchange_8");

int main(void) {
  const Sample one = {{1, 0, 0, 0, 0, 1}}, two = {{1, 0, 0, 0, 0, 2}};
  atomic_store(&latest, one);
  Sample seen = atomic_exchange(&latest, two);
  CHECK(seen.values[5] == 1);
  CHECK(!atomic_compare_exchange_strong(&latest, &seen, one) && seen.values[5] == 2);
  CHECK(atomic_compare_exchange_strong(&latest, &seen, one));
  seen = atomic_load(&latest);
  CHECK(seen.values[5] == 1 && !atomic_is_lock_free(&latest));

  uint16_t counter = 65535;
  int32_t lowest = 3;
  uint64_t word = 5, expected = 4;
  CHECK(fetchAdd(&counter, 2, memory_order_seq_cst) == 65535 && counter == 1);
  CHECK(fetchMin(&lowest, -1, memory_order_seq_cst) == 3 && lowest == -1);
  CHECK(!compareExchange(&word, &expected, 9, memory_order_seq_cst, memory_order_seq_cst) && expected == 5);
  CHECK(compareExchange(&word, &expected, 9, memory_order_seq_cst, memory_order_seq_cst) && word == 9);
  return 0;
}
