// The inline assembly that firmware uses for ordering and timing, none of which changes a value.
#include "check.h"
#include <stdint.h>

static int shared;

int main(void) {
  shared = OPAQUE(int, 1);
  __asm__ volatile("" ::: "memory");
  shared++;
  __asm__ volatile("nop");
  __asm__ volatile("nop\n\tnop" ::: "memory");
  CHECK(shared == 2);

  // Empty statements that hide a value from the optimiser must pass it through.
  int value = 41, copy;
  uintptr_t other = 7;
  __asm__ volatile("" : "+r"(value));
  __asm__ volatile("" : "=r"(copy) : "0"(value + 1));
  __asm__ volatile("" : "+r"(other), "+r"(value));
  __asm__ volatile("" : "+m"(shared) : "r"(&shared));
  CHECK(value == 41 && copy == 42 && other == 7 && shared == 2);

#if defined(__thumb__)
  __asm__ volatile("cpsid i" ::: "memory");
  __asm__ volatile("dmb\n\tdsb\n\tisb" ::: "memory");
  __asm__ volatile("cpsie i" ::: "memory");
  __builtin_arm_nop();
  __builtin_arm_dmb(15);
#elif defined(__MSP430__)
  __asm__ volatile("dint\n\tnop" ::: "memory");
  __asm__ volatile("eint" ::: "memory");
#elif defined(__riscv)
  __asm__ volatile("fence" ::: "memory");
#elif defined(__x86_64__)
  __asm__ volatile("mfence" ::: "memory");
#endif
  CHECK(shared == 2);
  return 0;
}
