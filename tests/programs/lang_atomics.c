// C11 atomics and the __atomic and __sync builtins. Widths that a target lacks become library calls.
#include "check.h"
#include <stdatomic.h>
#include <stdint.h>

#pragma clang diagnostic ignored "-Watomic-alignment"

#define DEFINE_CHECKS(T)                                                                                     \
  static int c11_##T(void) {                                                                                 \
    static volatile _Atomic T cell;                                                                          \
    atomic_store_explicit(&cell, 12, memory_order_release);                                                  \
    CHECK(atomic_fetch_add(&cell, 5) == 12 && atomic_fetch_sub(&cell, 20) == 17);                            \
    CHECK(atomic_load_explicit(&cell, memory_order_acquire) == -3);                                          \
    CHECK(atomic_fetch_and(&cell, 0x3e) == -3 && atomic_fetch_or(&cell, 5) == 0x3c);                         \
    CHECK(atomic_fetch_xor_explicit(&cell, 0x0f, memory_order_relaxed) == 0x3d);                             \
    CHECK(atomic_exchange(&cell, -9) == 0x32);                                                               \
    T expected = 1;                                                                                          \
    CHECK(!atomic_compare_exchange_strong(&cell, &expected, 2) && expected == -9 && cell == -9);             \
    CHECK(atomic_compare_exchange_strong(&cell, &expected, 2) && cell == 2);                                 \
    while (!atomic_compare_exchange_weak(&cell, &expected, 7))                                               \
      CHECK(expected == 2);                                                                                  \
    CHECK((cell *= 3) == 21 && cell++ == 21 && cell == 22);                                                  \
    return 0;                                                                                                \
  }

DEFINE_CHECKS(int8_t)
DEFINE_CHECKS(int16_t)
DEFINE_CHECKS(int32_t)
DEFINE_CHECKS(int64_t)

static int builtins(void) {
  static volatile int cell = 6;
  static volatile unsigned natural = 6;
  CHECK(__atomic_fetch_nand(&cell, 3, __ATOMIC_SEQ_CST) == 6 && cell == ~2);
  CHECK(__atomic_fetch_max(&cell, 4, __ATOMIC_RELAXED) == -3 && cell == 4);
  CHECK(__atomic_fetch_min(&cell, -1, __ATOMIC_ACQ_REL) == 4 && cell == -1);
  CHECK(__atomic_fetch_max(&natural, ~0u, __ATOMIC_RELAXED) == 6 && natural == ~0u);
  CHECK(__atomic_fetch_min(&natural, 2, __ATOMIC_RELAXED) == ~0u && natural == 2);

  CHECK(__sync_add_and_fetch(&cell, 11) == 10 && __sync_fetch_and_sub(&cell, 3) == 10);
  CHECK(__sync_xor_and_fetch(&cell, 2) == 5);
  CHECK(__sync_val_compare_and_swap(&cell, 5, 8) == 5 && !__sync_bool_compare_and_swap(&cell, 5, 9));
  CHECK(__sync_lock_test_and_set(&cell, 1) == 8);
  __sync_synchronize();
  __sync_lock_release(&cell);
  CHECK(cell == 0);
  return 0;
}

static int otherTypes(void) {
  static volatile atomic_flag flag = ATOMIC_FLAG_INIT;
  CHECK(!atomic_flag_test_and_set(&flag) && atomic_flag_test_and_set(&flag));
  atomic_flag_clear(&flag);
  atomic_thread_fence(memory_order_acq_rel);
  atomic_signal_fence(memory_order_seq_cst);
  CHECK(!atomic_flag_test_and_set(&flag));

  static int32_t numbers[3];
  static int32_t* volatile _Atomic pointer = numbers;
  CHECK(atomic_fetch_add(&pointer, 2) == numbers && atomic_exchange(&pointer, numbers) == numbers + 2);

  static volatile float real = 1.5f;
  CHECK(__atomic_fetch_add(&real, 2.0f, __ATOMIC_SEQ_CST) == 1.5f);
  CHECK(__atomic_fetch_sub(&real, 0.5f, __ATOMIC_SEQ_CST) == 3.5f);
  CHECK(__atomic_fetch_max(&real, 4.0f, __ATOMIC_SEQ_CST) == 3);
  CHECK(__atomic_fetch_min(&real, -1.0f, __ATOMIC_SEQ_CST) == 4 && real == -1);
  return 0;
}

int main(void) {
  RUN(c11_int8_t());
  RUN(c11_int16_t());
  RUN(c11_int32_t());
  RUN(c11_int64_t());
  RUN(builtins());
  return otherTypes();
}
