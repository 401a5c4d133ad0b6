#pragma once

#include <atomic>
#include <memory>
#include <mutex>

namespace brownout {

/// A value that is made when a thread first asks for it. Only those that ask need to know its type in full.
template <typename T>
class Lazy {
public:
  template <typename... Arguments>
  const T& get(const Arguments&... arguments) const {
    if (!isMade_.load(std::memory_order_acquire))
      std::call_once(making_, [&] {
        value_ = std::make_shared<const T>(arguments...);
        isMade_.store(true, std::memory_order_release);
      });
    return *value_;
  }

private:
  mutable std::atomic<bool> isMade_ = false; ///< Quicker to test than `making_`.
  mutable std::once_flag making_;
  mutable std::shared_ptr<const T> value_;
};

} // namespace brownout
