#pragma once

#include "machine/program.h"

#include <cstdint>
#include <memory>
#include <span>

namespace brownout::machine {

/// The bytes of one state. The stack and the heap are mostly unwritten, so each write marks its page, and
/// copying, hashing and losing power cost only the part that was used.
class Memory {
public:
  /// Compiled code reaches everything from one pointer: its own variables lie in this many bytes before the
  /// data, and the page marks straight after it.
  static constexpr size_t engineSpace = 256;

  /// As the program is loaded.
  explicit Memory(const Program& program);
  Memory(const Memory& other);
  /// From a memory of the same program.
  Memory& operator=(const Memory& other);
  ~Memory() = default;

  [[nodiscard]] uint8_t* data() { return storage_.get() + engineSpace; }
  [[nodiscard]] const uint8_t* data() const { return storage_.get() + engineSpace; }
  [[nodiscard]] std::span<const uint8_t> bytes(Range range) const {
    return {data() + range.begin, range.size()};
  }

  /// Anything that writes to the stack or the heap must mark it. For at most a page, marking the last byte
  /// will do.
  void mark(Offset offset, uint32_t size) {
    marks()[offset >> pageShift] = 1;
    marks()[(offset + size - 1) >> pageShift] = 1;
  }
  void markAll();

  /// Outside these, the stack and the heap hold only `unwrittenByte`.
  [[nodiscard]] Range markedStack() const;
  [[nodiscard]] Range markedHeap() const;
  /// The least such ranges, which are the same for memories with the same contents.
  [[nodiscard]] Range writtenStack() const;
  [[nodiscard]] Range writtenHeap() const;

  void write(Offset offset, std::span<const uint8_t> bytes);
  /// Makes a range unwritten.
  void erase(Range marked);
  /// Volatile globals take their initial values, as start-up code gives them, and the rest is unwritten.
  void loseVolatile();

private:
  [[nodiscard]] uint8_t* marks() { return data() + program_->map.size; }
  [[nodiscard]] const uint8_t* marks() const { return data() + program_->map.size; }
  [[nodiscard]] size_t markCount() const { return (program_->map.size >> pageShift) + 1; }

  const Program* program_;
  std::unique_ptr<uint8_t[]> storage_;
};

} // namespace brownout::machine
