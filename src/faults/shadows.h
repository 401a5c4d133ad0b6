// What a trace has done to each byte. These sit in the innermost loop of every analysis.
#pragma once

#include "machine/trace.h"
#include "support/zeroed_array.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>

namespace brownout::faults {

/// The bytes of one write that a replay would read, a bit for each.
struct Overwritten {
  unsigned bytes = 0;
  unsigned changed = 0; ///< Those that no longer hold what was read.
  unsigned example =
      0; ///< One that changed, if any did. Under a dynamic strategy, the last of them to be read.
  uint64_t lastRead = 0; ///< Under a dynamic strategy: the step that read that one.
};

/// For checkpoints at the program's calls: what matters is whether the window read a byte before writing it.
/// Bytes are stamped with their window's number, so beginning a window clears nothing.
class WindowShadow {
  static constexpr uint64_t ones = 0x0001'0001'0001'0001;

public:
  struct View {
    uint16_t* readIn;
    uint16_t* writtenFirstIn;
    uint32_t* drift;     ///< A window's number, then how the byte differs from what that window read.
    uint64_t fourStamps; ///< The window's number in each quarter.

    template <size_t Size>
    void stamp(uint16_t* stamps) const {
      std::memcpy(stamps, &fourStamps, 2 * std::min<size_t>(Size, 4));
      if constexpr (Size > 4)
        stamp<Size - 4>(stamps + 4);
    }

    /// Whether any, or with `All` each, of the stamps is this window's.
    template <size_t Size, bool All>
    [[nodiscard]] bool isStamped(const uint16_t* stamps) const {
      if constexpr (Size > 4) {
        const bool first = isStamped<4, All>(stamps);
        return first == All ? isStamped<Size - 4, All>(stamps + 4) : first;
      } else {
        constexpr uint64_t lanes = UINT64_MAX >> (64 - 16 * Size);
        uint64_t difference = 0;
        std::memcpy(&difference, stamps, 2 * Size);
        difference ^= fourStamps;
        return All ? (difference & lanes) == 0
                   : ((difference - ones) & ~difference & ones << 15 & lanes) != 0;
      }
    }

    template <size_t Size>
    void read(machine::Offset offset, uint64_t /*step*/) const {
      stamp<Size>(readIn + offset);
    }

    template <size_t Size>
    [[nodiscard]] Overwritten write(machine::Offset offset, uint64_t flipped, uint64_t /*step*/) const {
      if (!isStamped<Size, false>(readIn + offset))
        stamp<Size>(writtenFirstIn + offset);
      else if (!isStamped<Size, true>(writtenFirstIn + offset)) [[unlikely]]
        return overwrite<Size>(offset, flipped);
      return {};
    }

    template <size_t Size>
    [[nodiscard]] Overwritten overwrite(machine::Offset offset, uint64_t flipped) const {
      const uint16_t window = fourStamps;
      unsigned bytes = 0;
      unsigned changed = 0;
#pragma GCC unroll 8
      for (size_t i = 0; i < Size; ++i) {
        const size_t at = offset + i;
        if (readIn[at] != window || writtenFirstIn[at] == window) [[unlikely]] {
          writtenFirstIn[at] = window;
          continue;
        }
        drift[at] =
            (drift[at] >> 8 == window ? drift[at] : window << 8) ^ static_cast<uint8_t>(flipped >> 8 * i);
        bytes |= 1U << i;
        changed |= static_cast<unsigned>((drift[at] & 0xFF) != 0) << i;
      }
      return {bytes, changed, static_cast<unsigned>(std::countr_zero(changed != 0 ? changed : bytes))};
    }
  };

  explicit WindowShadow(size_t size) : readIn_(size), writtenFirstIn_(size), drift_(size) {}
  [[nodiscard]] View view() const { return {readIn_ + 0, writtenFirstIn_ + 0, drift_ + 0, window_ * ones}; }

  void beginWindow(uint64_t /*step*/) {
    if (++window_ != 0)
      return;
    readIn_.clear();
    writtenFirstIn_.clear();
    drift_.clear();
    window_ = 1;
  }
  [[nodiscard]] bool isUntouched(machine::Offset offset) const {
    return *(readIn_ + offset) != window_ && *(writtenFirstIn_ + offset) != window_;
  }

private:
  ZeroedArray<uint16_t> readIn_;
  ZeroedArray<uint16_t> writtenFirstIn_;
  ZeroedArray<uint32_t> drift_;
  uint16_t window_ = 1;
};

/// For checkpoints anywhere: what matters is how long ago a byte was last read.
class DepthShadow {
public:
  struct View {
    /// The step after the byte's last read, or 0, and then how the byte differs from what was read.
    uint64_t* reads;
    uint64_t depth;

    template <size_t Size>
    void read(machine::Offset offset, uint64_t step) const {
      std::fill_n(reads + offset, Size, (step + 1) << 8);
    }

    template <size_t Size>
    [[nodiscard]] Overwritten write(machine::Offset offset, uint64_t flipped, uint64_t step) const {
      // The write is done by step + 1, which must be within the depth of a checkpoint just before the read.
      const uint64_t earliest = step + 1 - std::min(depth, step + 1);
      Overwritten found;
      uint64_t latest = 0;
#pragma GCC unroll 8
      for (size_t i = 0; i < Size; ++i) {
        const uint64_t read = reads[offset + i] ^= static_cast<uint8_t>(flipped >> 8 * i);
        const uint64_t isRecent = read >> 8 > earliest;
        const uint64_t hasChanged = isRecent & static_cast<uint64_t>((read & 0xFF) != 0);
        found.bytes |= isRecent << i;
        found.changed |= hasChanged << i;
        latest = std::max(latest, hasChanged << 63 | (read >> 8) << 3 | (7 - i));
      }
      found.example = 7 - (latest & 7);
      found.lastRead = ((latest & INT64_MAX) >> 3) - 1;
      return found;
    }
  };

  DepthShadow(size_t size, uint64_t depth) : depth_(depth), reads_(size) {}
  [[nodiscard]] View view() const { return {reads_ + 0, depth_}; }
  void beginWindow(uint64_t /*step*/) {}

private:
  uint64_t depth_;
  ZeroedArray<uint64_t> reads_;
};

/// For sites that need not fire: what matters is the last site after which a byte was read before it was
/// written. Such a read counts as made at that site, and any other is passed over.
class SiteShadow {
public:
  struct View {
    DepthShadow::View reads;
    uint64_t* writtenAfter; ///< One more than the start of the window that last wrote the byte.
    uint64_t start;

    template <size_t Size>
    void read(machine::Offset offset, uint64_t /*step*/) const {
      for (size_t at = offset; at < offset + Size; ++at)
        if (writtenAfter[at] != start + 1)
          reads.read<1>(at, start);
    }

    template <size_t Size>
    [[nodiscard]] Overwritten write(machine::Offset offset, uint64_t flipped, uint64_t step) const {
      std::fill_n(writtenAfter + offset, Size, start + 1);
      return reads.write<Size>(offset, flipped, step);
    }
  };

  SiteShadow(size_t size, uint64_t depth) : reads_(size, depth), writtenAfter_(size) {}
  [[nodiscard]] View view() const { return {reads_.view(), writtenAfter_ + 0, start_}; }
  void beginWindow(uint64_t step) { start_ = step; }

private:
  DepthShadow reads_;
  ZeroedArray<uint64_t> writtenAfter_;
  uint64_t start_ = 0;
};

/// Which bytes of the stack have been written since they were last out of use.
class StackShadow {
public:
  struct View {
    uint8_t* written;
    machine::Range inUse;

    /// Deals with an access to the stack in use, unless it reads leftovers. Returns whether it did.
    template <size_t Size, bool IsWrite>
    [[nodiscard]] bool note(machine::Offset offset) const {
      if (offset < inUse.begin || offset + Size > inUse.end)
        return false;
      if (IsWrite)
        std::memset(written + offset, 1, Size);
      return IsWrite || std::memcmp(written + offset, "\1\1\1\1\1\1\1\1", Size) == 0;
    }
  };

  StackShadow(machine::Range stack, machine::Offset stackPointer)
      : stack_(stack), stackPointer_(stackPointer), written_(stack.end + machine::Sieve::maxAccess) {}
  [[nodiscard]] View view() const { return {written_ + 0, {stackPointer_, stack_.end}}; }

  void write(machine::Offset offset, uint32_t size) {
    for (machine::Offset at = std::max(offset, stackPointer_); at < std::min(offset + size, stack_.end); ++at)
      *(written_ + at) = 1;
  }
  /// The bytes of a read that hold leftovers, a bit for each.
  [[nodiscard]] uint8_t leftovers(machine::Offset offset, uint32_t size) const {
    uint8_t found = 0;
    for (machine::Offset at = std::max(offset, stack_.begin); at < std::min(offset + size, stack_.end); ++at)
      found |= static_cast<unsigned>(*(written_ + at) == 0) << (at - offset);
    return found;
  }
  void moveStackPointer(machine::Offset to, bool isSieved) {
    if (to > stackPointer_ && !isSieved)
      std::fill_n(written_ + stackPointer_, to - stackPointer_, 0);
    stackPointer_ = to;
  }

private:
  machine::Range stack_;
  machine::Offset stackPointer_;
  ZeroedArray<uint8_t> written_;
};

} // namespace brownout::faults
