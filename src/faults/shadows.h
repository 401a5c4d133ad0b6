// What a trace has done to each byte. These sit in the innermost loop of every analysis.
#pragma once

#include "machine/trace.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

namespace brownout::faults {

/// The bytes of one write that a replay would read, a bit for each.
struct Overwritten {
  uint8_t bytes = 0;
  uint8_t changed = 0;   ///< Those that no longer hold what was read.
  uint64_t lastRead = 0; ///< Under a dynamic strategy: the latest read of those that changed, or else of any.
};

/// Zeroed on demand by the system, so only the part that a program touches takes memory.
template <typename T>
class ZeroedArray {
public:
  explicit ZeroedArray(size_t size) : size_(size) { clear(); }
  void clear() {
    items_.reset(static_cast<T*>(std::calloc(size_ + 1, sizeof(T))));
    if (!items_)
      throw std::bad_alloc();
  }
  T* operator+(size_t index) const { return items_.get() + index; }

private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };
  size_t size_;
  std::unique_ptr<T, Free> items_;
};

/// For checkpoints at the program's calls: what matters is whether the window read a byte before writing it.
class WindowShadow {
public:
  explicit WindowShadow(size_t size) : marks_(size), drift_(size) {}

  void beginWindow() {
    if (readFirst_ > INT16_MAX - 2 * kinds) {
      marks_.clear();
      readFirst_ = 0;
    }
    readFirst_ += kinds;
  }
  [[nodiscard]] bool isUntouched(machine::Offset offset) const { return *(marks_ + offset) < readFirst_; }

  template <size_t Size>
  void read(machine::Offset offset, uint64_t /*step*/) {
    int16_t* marks = marks_ + offset;
    const int16_t readFirst = readFirst_;
    for (size_t i = 0; i < Size; ++i)
      marks[i] = std::max(marks[i], readFirst);
  }

  template <size_t Size>
  Overwritten write(machine::Offset offset, uint64_t flipped, uint64_t /*step*/) {
    int16_t* marks = marks_ + offset;
    const int16_t readFirst = readFirst_;
    bool anyRead = false;
    for (size_t i = 0; i < Size; ++i)
      anyRead |= static_cast<uint16_t>(marks[i] - readFirst) < writtenFirst;
    if (!anyRead) {
      std::fill_n(marks, Size, readFirst + writtenFirst);
      return {};
    }
    Overwritten found;
    uint8_t* drift = drift_ + offset;
    for (size_t i = 0; i < Size; ++i) {
      const bool wasRead = static_cast<uint16_t>(marks[i] - readFirst) < writtenFirst;
      drift[i] = (marks[i] == readFirst ? 0 : drift[i]) ^ static_cast<uint8_t>(flipped >> 8 * i);
      marks[i] = readFirst + (wasRead ? overwritten : writtenFirst);
      found.bytes |= static_cast<unsigned>(wasRead) << i;
      found.changed |= static_cast<unsigned>(wasRead && drift[i] != 0) << i;
    }
    return found;
  }

private:
  /// A mark is `readFirst_` plus one of these, or less if it is from an earlier window, so none needs
  /// clearing.
  enum : int16_t { overwritten = 1, writtenFirst = 2, kinds = 3 };

  ZeroedArray<int16_t> marks_;
  ZeroedArray<uint8_t> drift_; ///< How an overwritten byte differs from what was read.
  int16_t readFirst_ = kinds;
};

/// For checkpoints anywhere: what matters is how long ago a byte was last read.
class DepthShadow {
public:
  DepthShadow(size_t size, uint64_t depth) : depth_(depth), afterRead_(size), drift_(size) {}

  template <size_t Size>
  void read(machine::Offset offset, uint64_t step) {
    std::fill_n(afterRead_ + offset, Size, step + 1);
    std::fill_n(drift_ + offset, Size, 0);
  }

  template <size_t Size>
  Overwritten write(machine::Offset offset, uint64_t flipped, uint64_t step) {
    // The write is done by step + 1, which must be within the depth of a checkpoint just before the read.
    const uint64_t earliest = step + 1 - std::min(depth_, step + 1);
    const uint64_t* afterRead = afterRead_ + offset;
    uint8_t* drift = drift_ + offset;
    Overwritten found;
    uint64_t latest[2] = {};
    for (size_t i = 0; i < Size; ++i) {
      if (afterRead[i] <= earliest)
        continue;
      drift[i] ^= static_cast<uint8_t>(flipped >> 8 * i);
      found.bytes |= 1U << i;
      found.changed |= static_cast<unsigned>(drift[i] != 0) << i;
      uint64_t& best = latest[drift[i] != 0 ? 1 : 0];
      best = std::max(best, afterRead[i] - 1);
    }
    found.lastRead = latest[found.changed != 0 ? 1 : 0];
    return found;
  }

private:
  uint64_t depth_;
  ZeroedArray<uint64_t> afterRead_; ///< The step after the last read, or 0.
  ZeroedArray<uint8_t> drift_;
};

/// Which bytes of the stack have been written since they were last out of use.
class StackShadow {
public:
  StackShadow(machine::Range stack, machine::Offset stackPointer)
      : stack_(stack), stackPointer_(stackPointer), written_(stack.size()) {}

  void write(machine::Offset offset, uint32_t size) {
    for (machine::Offset at = std::max(offset, stackPointer_); at < std::min(offset + size, stack_.end); ++at)
      *(written_ + (at - stack_.begin)) = 1;
  }
  /// The bytes of a read that hold leftovers, a bit for each.
  [[nodiscard]] uint8_t leftovers(machine::Offset offset, uint32_t size) const {
    uint8_t found = 0;
    for (machine::Offset at = std::max(offset, stack_.begin); at < std::min(offset + size, stack_.end); ++at)
      found |= static_cast<unsigned>(*(written_ + (at - stack_.begin)) == 0) << (at - offset);
    return found;
  }
  void moveStackPointer(machine::Offset to) {
    if (to > stackPointer_)
      std::fill_n(written_ + (stackPointer_ - stack_.begin), to - stackPointer_, 0);
    stackPointer_ = to;
  }

private:
  machine::Range stack_;
  machine::Offset stackPointer_;
  ZeroedArray<uint8_t> written_;
};

} // namespace brownout::faults
