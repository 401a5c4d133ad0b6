#pragma once

#include <cstddef>
#include <new>
#include <sys/mman.h>

namespace brownout {

/// Zeroed on demand by the system, so only the part that is touched takes memory. `calloc` does not promise
/// that.
template <typename T>
class ZeroedArray {
public:
  explicit ZeroedArray(size_t size)
      : bytes_((size + 1) * sizeof(T)), items_(mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                                                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {
    if (items_ == MAP_FAILED)
      throw std::bad_alloc();
  }
  ZeroedArray(const ZeroedArray&) = delete;
  ZeroedArray& operator=(const ZeroedArray&) = delete;
  ~ZeroedArray() { munmap(items_, bytes_); }

  void clear() {
    if (madvise(items_, bytes_, MADV_DONTNEED) != 0)
      throw std::bad_alloc();
  }
  T* operator+(size_t index) const { return static_cast<T*>(items_) + index; }

private:
  size_t bytes_;
  void* items_;
};

} // namespace brownout
