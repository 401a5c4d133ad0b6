// What clang calls for atomic objects that the target cannot handle in one instruction. The device has one
// thread, so plain accesses will do. The names are built-ins, which C can define only through a label.
#include <stdint.h>
#include <string.h>

#define ATOMIC(Result, name, parameters)                                                                     \
  Result atomic_##name parameters __asm__("__atomic_" #name);                                                \
  Result atomic_##name parameters

ATOMIC(bool, is_lock_free, (size_t size, void*)) {
  return __atomic_always_lock_free(1, 0) && size <= sizeof(void*) && (size & (size - 1)) == 0;
}
ATOMIC(void, load, (size_t size, void* object, void* result, int)) {
  __builtin_memmove(result, object, size);
}
ATOMIC(void, store, (size_t size, void* object, void* value, int)) {
  __builtin_memmove(object, value, size);
}

// `value` and `result` may be the same memory.
ATOMIC(void, exchange, (size_t size, char* object, char* value, char* result, int)) {
  for (size_t i = 0; i < size; ++i) {
    const char old = object[i];
    object[i] = value[i];
    result[i] = old;
  }
}

ATOMIC(bool, compare_exchange, (size_t size, void* object, void* expected, void* value, int, int)) {
  const bool equal = memcmp(object, expected, size) == 0;
  __builtin_memmove(equal ? object : expected, equal ? value : object, size);
  return equal;
}

// Older versions of clang call a function for each size and operation.
#define DEFINE_UPDATE(T, name, updated)                                                                      \
  ATOMIC(T, name, (T * object, T value, int)) {                                                              \
    const T old = *object;                                                                                   \
    *object = (updated);                                                                                     \
    return old;                                                                                              \
  }

#define DEFINE_SIZED(T, Signed, size)                                                                        \
  ATOMIC(T, load_##size, (T * object, int)) {                                                                \
    return *object;                                                                                          \
  }                                                                                                          \
  ATOMIC(void, store_##size, (T * object, T value, int)) {                                                   \
    *object = value;                                                                                         \
  }                                                                                                          \
  ATOMIC(bool, compare_exchange_##size, (T * object, T * expected, T value, int, int)) {                     \
    const T old = *object;                                                                                   \
    if (old != *expected) {                                                                                  \
      *expected = old;                                                                                       \
      return false;                                                                                          \
    }                                                                                                        \
    *object = value;                                                                                         \
    return true;                                                                                             \
  }                                                                                                          \
  DEFINE_UPDATE(T, exchange_##size, value)                                                                   \
  DEFINE_UPDATE(T, fetch_add_##size, old + value)                                                            \
  DEFINE_UPDATE(T, fetch_sub_##size, old - value)                                                            \
  DEFINE_UPDATE(T, fetch_and_##size, old& value)                                                             \
  DEFINE_UPDATE(T, fetch_or_##size, old | value)                                                             \
  DEFINE_UPDATE(T, fetch_xor_##size, old ^ value)                                                            \
  DEFINE_UPDATE(T, fetch_nand_##size, ~(old & value))                                                        \
  DEFINE_UPDATE(Signed, fetch_min_##size, old < value ? old : value)                                         \
  DEFINE_UPDATE(Signed, fetch_max_##size, old > value ? old : value)                                         \
  DEFINE_UPDATE(T, fetch_umin_##size, old < value ? old : value)                                             \
  DEFINE_UPDATE(T, fetch_umax_##size, old > value ? old : value)
DEFINE_SIZED(uint8_t, int8_t, 1)
DEFINE_SIZED(uint16_t, int16_t, 2)
DEFINE_SIZED(uint32_t, int32_t, 4)
DEFINE_SIZED(uint64_t, int64_t, 8)
#ifdef __SIZEOF_INT128__
DEFINE_SIZED(__uint128_t, __int128_t, 16)
#endif
